-- Offer the incoming rows to match_ids.
create or replace temp view given_rows as
select import_no, given_race_id, null::varchar as race_id, horse_no from incoming_rows;

create or replace temp view given_imports as select * from incoming_imports;
