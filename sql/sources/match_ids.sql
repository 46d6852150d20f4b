-- matched_ids: the race of each import's ids in given_rows. Returns the imports whose two readings tie.
create or replace temp table given_ids as
select distinct import_no, given_race_id, race_id as stored_race_id from given_rows;

-- Only a 12-digit id can lead to one race as a date id and to another as a netkeiba id.
create or replace temp table id_readings as
with ids as (
    select given_race_id as id, day_key(id) as day_key, meeting_key(id) as meeting_key,
        length(id) = 12 as has_two_readings
    from (select distinct given_race_id from given_ids)
),

on_day as (
    select ids.id, max(races.race_id) as race_id
    from ids inner join races on ids.day_key = races.jra_day_key
    where ids.has_two_readings or coalesce(ids.meeting_key = races.jra_meeting_key, true)
    group by ids.id
    having count(*) = 1
),

in_meeting as (
    select jra_meeting_key, arg_max(race_id, race_date) as race_id  -- A postponed race keeps its meeting key.
    from races
    group by jra_meeting_key
),

unpadded as (
    select ltrim(race_id, '0') as digits, min(race_id) as race_id
    from races
    where jra_day_key is null or starts_with(race_id, '0')
    group by digits
    having count(*) = 1
)

select
    ids.id,
    same.race_id is not null as is_taken,
    coalesce(
        if(same.jra_meeting_key = ids.id and same.jra_day_key != ids.id, null, same.race_id),
        on_day.race_id,
        if(ids.day_key is null and not ids.has_two_readings, in_meeting.race_id, null),
        unpadded.race_id
    ) as by_date,
    if(
        ids.has_two_readings,
        coalesce(
            if(same.jra_day_key is null, same.race_id, null),
            in_meeting.race_id,
            unpadded.race_id
        ),
        by_date
    ) as by_netkeiba
from ids
left join races as same on ids.id = same.race_id
left join on_day on ids.id = on_day.id
left join in_meeting on ids.meeting_key = in_meeting.jra_meeting_key
left join unpadded on ltrim(ids.id, '0') = unpadded.digits;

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
from counts;

create or replace temp table matched_ids as
select
    given_ids.*,
    coalesce(
        case if(given_imports.id_form = 'either', id_votes.id_form, coalesce(given_imports.id_form, 'netkeiba'))
            when 'date' then readings.by_date
            when 'netkeiba' then readings.by_netkeiba
        end,
        readings.id || if(readings.is_taken, '?', '')  -- Unmatched, so it must not pass for the race of that id.
    ) as race_id
from given_ids
inner join id_readings as readings on given_ids.given_race_id = readings.id
left join given_imports on given_ids.import_no = given_imports.import_no
left join id_votes on given_ids.import_no = id_votes.import_no;

select given_imports.source, id_votes.example, id_votes.n_date as runners
from id_votes inner join given_imports on id_votes.import_no = given_imports.import_no
where id_votes.id_form is null and id_votes.n_date = id_votes.n_netkeiba and id_votes.n_date > 0
order by id_votes.import_no
