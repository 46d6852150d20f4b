-- Delete the races that the source has withdrawn.
-- Reads: removed_races.
-- Changes: odds, races, runners.
delete from races where race_id in (select race_id from removed_races);

delete from runners where race_id in (select race_id from removed_races);

delete from odds where import_no is null and race_id in (select race_id from removed_races);
