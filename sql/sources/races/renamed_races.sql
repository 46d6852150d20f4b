-- One row per JRA race that is stored under another form of its id. It takes the new one, unless it has the
-- 16-digit key.
-- Reads: incoming_races, races.
create or replace temp table renamed_races as
select
    if(length(races.race_id) = 16, incoming.race_id, races.race_id) as old_id,
    if(length(races.race_id) = 16, races.race_id, incoming.race_id) as new_id
from incoming_races as incoming
inner join races on incoming.jra_day_key = races.jra_day_key and incoming.race_id <> races.race_id
where coalesce(incoming.jra_meeting_key = races.jra_meeting_key, true)
