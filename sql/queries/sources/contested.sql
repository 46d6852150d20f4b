-- One row: how many races have imports to merge.
-- Reads: contested_races.
select count(*) as races from contested_races
