-- Add the races that stored rows have left or joined.
-- Reads: moved_ids.
insert into touched_races select unnest([race_id, stored_race_id]) from moved_ids
