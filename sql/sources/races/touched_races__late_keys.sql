-- One row per race that has just been given its key.
-- Reads: late_keys.
create or replace temp table touched_races as select distinct race_id from late_keys
