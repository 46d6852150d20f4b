-- One row per import whose ids can be read either way, with the reading that matches more runners.
-- Reads: given_imports, given_rows, id_readings, runners.
create or replace temp table id_votes as
with horses as (
    select distinct import_no, given_race_id, horse_no
    from given_rows
    where import_no in (select import_no from given_imports where id_form = 'either')
),

counts as (
    select
        horses.import_no,
        count(dated.horse_no) as n_date,
        count(met.horse_no) as n_netkeiba,
        count(coalesce(readings.by_date, readings.by_netkeiba)) as n_in_races,
        min(readings.id) filter (where readings.by_date is distinct from readings.by_netkeiba) as example
    from horses
    inner join id_readings as readings on horses.given_race_id = readings.id
    left join runners as dated on readings.by_date = dated.race_id and horses.horse_no = dated.horse_no
    left join runners as met on readings.by_netkeiba = met.race_id and horses.horse_no = met.horse_no
    group by horses.import_no
)

select
    *,
    case
        when example is null then 'netkeiba'  -- Both readings agree.
        -- The right races may not have arrived yet, while the wrong reading finds old races with other fields.
        when least(n_date, n_netkeiba) = 0 and n_in_races - n_date - n_netkeiba > 2 + 0.03 * n_in_races then null
        when n_date > n_netkeiba then 'date'
        when n_date < n_netkeiba then 'netkeiba'
    end as id_form
from counts
