-- One row per model and market.
-- Reads: new_rows.
delete from diagnoses;

insert into diagnoses by name select * from new_rows;
