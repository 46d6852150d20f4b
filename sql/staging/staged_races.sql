-- One row per race up to $as_of, in time order: whether it is settled, and what it pays.
-- Reads: foreign_races, race_fields.
create or replace temp table staged_races as
select
    race_fields.* exclude (venue),
    (row_number() over (order by race_date, post_time, race_id))::integer as race_no,
    -- How far the racecourse's clock may be ahead of calib's.
    to_hours(if(foreign_races.race_id is null, 0, $MAX_HOURS_AHEAD)) as clock_lead,
    hash(own_digest, usual_book, usual_spread, clock_lead) as digest,
    has_result and race_date < $as_of as is_settled,
    if(is_settled, places_settled, places_declared) as places,
    -- Without a post time, only earlier days are surely before the race, and a late start keeps ages on the safe side.
    coalesce(post_time - to_seconds($minutes_before_post * 60), race_date::timestamp) as cut_off,
    min(cut_off) over (partition by market, race_date) as first_cut_off,
    coalesce(post_time, race_date::timestamp) as closes_at,
    coalesce(post_time, race_date + interval 17 hours) as starts_at
from race_fields
left join foreign_races using (race_id)
where race_date <= $as_of and not (has_result and is_future(race_date, $now, $MAX_HOURS_AHEAD))
