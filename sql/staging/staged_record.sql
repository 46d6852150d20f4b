-- One row per model and horse of a race that is closed at $now: what was last published before its post.
-- Reads: forward_record, staged_races.
create or replace temp table staged_record as
select forward_record.* replace (races.race_date as race_date), races.race_no
from forward_record
inner join staged_races as races using (race_id)
where recorded_at < races.starts_at and (races.has_result or races.closes_at <= $now)
qualify recorded_at = max(recorded_at) over (partition by model, race_id)
