-- Replace the touched races.
-- Reads: merged_races, touched_races.
delete from races where race_id in (select race_id from touched_races);

insert into races by name select * from merged_races order by race_date, race_id;
