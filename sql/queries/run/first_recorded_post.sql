-- One row: the earliest start among the races that entered the forward record at $now.
-- Reads: forward_record, races.
select min(coalesce(post_time, race_date::timestamp)) as post_time
from races
semi join (select * from forward_record where recorded_at = $now) using (race_id)
