-- One row per incoming race that is stored already.
-- Reads: new_statements.
create or replace temp table repeated_races as
select import_no, stored_under, '' as model, given_race_id, not is_pulled as is_file
from new_statements
where stored_under is not null
