-- One row per pulled race that has a winner.
-- Reads: pulled_races, pulled_runners, runners.
create or replace temp table pulled_settled as
select race_id from pulled_runners where finish_pos = 1
union
select race_id from runners where finish_pos = 1 and race_id in (select race_id from pulled_races)
