-- Replace the runners of the touched races.
-- Reads: merged_runners, touched_races.
delete from runners where race_id in (select race_id from touched_races);

insert into runners by name select * from merged_runners order by race_id, horse_no;
