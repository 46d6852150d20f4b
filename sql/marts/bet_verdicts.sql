-- One row per model, market and bet type.
-- Reads: new_rows.
delete from bet_verdicts;

insert into bet_verdicts by name select * from new_rows;
