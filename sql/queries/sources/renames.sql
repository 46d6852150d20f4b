-- One row: how many ids have changed their race's name.
-- Reads: renamed_races.
select count(*) as renames from renamed_races
