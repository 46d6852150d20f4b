-- One row per such race that has a winner.
-- Reads: pulled_races, runners.
create or replace temp table pulled_settled as
select distinct race_id from runners semi join pulled_races using (race_id) where finish_pos = 1
