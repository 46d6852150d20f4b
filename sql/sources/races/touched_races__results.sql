-- One row per race of which the import says something new.
-- Reads: new_statements.
create or replace temp table touched_races as select race_id from new_statements where stored_under is null
