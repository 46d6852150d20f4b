-- One row per pulled race with runners.
-- Reads: incoming_runners, pulled_paid, pulled_places, pulled_races.
create or replace temp table incoming_races as
select
    race.* exclude (stage, freshness),
    places.places_paid,
    null::varchar as market,
    day_key(race_id) as jra_day_key,
    meeting_key(race_id) as jra_meeting_key
from pulled_races as race
left join (
    -- The latest record decides. Statuses 1 and 2 alternate while betting is open, so only their times order them.
    select
        race_id,
        arg_max(places_paid, (greatest(stage, 2), coalesce(observed_at, '-infinity'), places_paid)) as places_paid
    from pulled_places
    where places_paid > 0 or race_id not in (select race_id from pulled_paid where place_payout is not null)
    group by race_id
) as places using (race_id)
where race_id in (select race_id from incoming_runners)
