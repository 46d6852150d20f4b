-- One row per incoming import.
-- Reads: incoming_imports.
create or replace temp view given_imports as select * from incoming_imports
