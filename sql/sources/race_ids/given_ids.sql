-- One row per import and race id as written.
-- Reads: given_rows.
create or replace temp table given_ids as
select distinct import_no, given_race_id, race_id as stored_race_id from given_rows
