-- One row per model and horse of a settled race: what was last published before its post.
-- Reads: forward_record, staged_races.
create or replace temp table staged_record as
select forward_record.*
from forward_record
inner join staged_races as races using (race_id)
where recorded_at + races.clock_lead < races.starts_at and races.is_settled
qualify recorded_at = max(recorded_at) over (partition by model, race_id)
