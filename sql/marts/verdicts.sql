-- One row per model.
-- Reads: new_rows.
delete from verdicts;

insert into verdicts by name select * from new_rows;
