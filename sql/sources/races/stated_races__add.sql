-- Add what the import newly says of its races.
-- Reads: new_statements.
insert into stated_races by name select * exclude (stored_under) from new_statements where stored_under is null
