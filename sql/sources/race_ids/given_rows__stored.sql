-- One row per stored prediction or price, with the race id to be matched again.
-- Reads: stored_rows.
create or replace temp view given_rows as select * from stored_rows
