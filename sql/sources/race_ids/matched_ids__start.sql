-- No ids are matched yet.
create or replace temp table matched_ids (import_no integer, given_race_id varchar, race_id varchar)
