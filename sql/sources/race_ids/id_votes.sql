-- One row per import whose ids can be read either way, with the reading that matches more runners.
-- Reads: given_imports, given_rows, id_readings, races, runners, stored_rows.
create or replace temp table id_votes as
with horses as (
    select distinct import_no, model, given_race_id, horse_no, imported_at::date as imported_on
    from given_rows
    inner join given_imports using (import_no)
    where id_form = 'either'
),

readings as (
    select
        horses.*,
        coalesce(by_date, '') <> coalesce(by_netkeiba, '') as is_ambiguous,
        unnest(['date', 'netkeiba']) as form,
        unnest([by_date, by_netkeiba]) as race_id,
        by_date is null
        and try_strptime(given_race_id[1:8], '%Y%m%d') between imported_on and imported_on + 7 as awaits_card
    from horses
    inner join id_readings on horses.given_race_id = id_readings.id
    where not is_local
),

held as (
    select distinct import_no, model, given_race_id, race_id
    from stored_rows
    where race_id in (select race_id from readings)
),

-- A reading is barred if most races that it finds were over before the import's day, and either the model has them
-- under other ids or the other reading is about to come.
barred as (
    select readings.import_no, readings.form
    from readings
    inner join races using (race_id)
    left join held
        on
            readings.model = held.model and readings.race_id = held.race_id
            and readings.given_race_id <> held.given_race_id and readings.import_no > held.import_no
    where is_ambiguous
    group by all
    having avg((races.race_date < imported_on and (held.race_id is not null or awaits_card) is true)::integer) > 0.5
),

counts as (
    select
        import_no,
        count(runners.status) filter (where form = 'date' and barred.form is null) as n_date,
        count(runners.status) filter (where form = 'netkeiba' and barred.form is null) as n_netkeiba,
        count(distinct hash(model, given_race_id, horse_no))
        filter (where race_id is not null and barred.form is null) as n_in_races,
        bool_or(barred.form is not null) as has_barred,
        min(given_race_id) filter (where is_ambiguous) as example
    from readings
    left join barred using (import_no, form)
    left join runners using (race_id, horse_no)
    group by import_no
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
