-- One row per model and recorded bet of a race that has started: what was last published before its post.
-- Reads: forward_bets, staged_races.
create or replace temp table staged_forward_bets as
select forward_bets.*, races.race_no
from forward_bets
inner join staged_races as races using (race_id)
where recorded_at + races.clock_lead < races.starts_at and (races.has_result or races.closes_at <= $now + clock_lead)
qualify recorded_at = max(recorded_at) over (partition by model, race_id)
