-- One row per id, with the race that it leads to as a date id and as a netkeiba id. Only JRA's 12 digits differ.
-- Reads: given_ids, races.
create or replace temp table id_readings as
with ids as (
    select
        id, day_key, meeting_key(id) as meeting_key, is_local_key(day_key) as is_local,
        length(id) = 12 and not is_local as has_two_readings
    from (select id, day_key(id) as day_key from (select distinct given_race_id as id from given_ids))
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
    ids.is_local,
    same.race_id is not null as is_taken,
    coalesce(
        if(same.jra_meeting_key = ids.id and same.jra_day_key <> ids.id, null, same.race_id),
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
left join unpadded on ltrim(ids.id, '0') = unpadded.digits
