-- One row per stored import.
-- Reads: imports.
create or replace temp view given_imports as select * from imports
