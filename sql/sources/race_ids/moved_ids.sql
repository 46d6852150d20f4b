-- One row per stored id that now belongs to another race.
-- Reads: matched_ids.
create or replace temp table moved_ids as select * from matched_ids where race_id <> stored_race_id
