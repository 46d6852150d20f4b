-- One row per stored runner of an incoming race.
-- Reads: incoming_races, runners.
create or replace temp table stored_runners as
select * from runners where race_id in (select race_id from incoming_races)
