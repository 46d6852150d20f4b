-- One row per model and market.
-- Reads: new_rows.
delete from verdicts;

insert into verdicts by name select * from new_rows;
