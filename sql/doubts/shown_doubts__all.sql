-- Every doubt.
-- Reads: doubts.
create or replace temp view shown_doubts as select * from doubts
