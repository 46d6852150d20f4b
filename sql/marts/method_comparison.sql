-- One row per model, market and method.
-- Reads: new_rows.
delete from method_comparison;

insert into method_comparison by name select * from new_rows;
