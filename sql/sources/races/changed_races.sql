-- One row per incoming race that is new or differs. What the new row leaves out is kept.
-- Reads: incoming_races, races.
create or replace temp table changed_races as
select
    incoming.race_id,
    incoming.race_date,
    coalesce(incoming.post_time, if(races.race_date = incoming.race_date, races.post_time, null)) as post_time,
    coalesce(incoming.venue, races.venue) as venue,
    coalesce(incoming.surface, races.surface) as surface,
    coalesce(incoming.distance_m, races.distance_m) as distance_m,
    coalesce(incoming.going, races.going) as going,
    coalesce(incoming.places_paid, races.places_paid) as places_paid,
    coalesce(incoming.jra_day_key, races.jra_day_key) as jra_day_key,
    coalesce(incoming.jra_meeting_key, races.jra_meeting_key) as jra_meeting_key,
    $are_whole or coalesce(races.is_pulled, false) as is_pulled
from incoming_races as incoming
left join races on incoming.race_id = races.race_id
except
select
    race_id, race_date, post_time, venue, surface, distance_m, going, places_paid, jra_day_key, jra_meeting_key,
    is_pulled
from races
where race_id in (select race_id from incoming_races)
