-- The incoming rows, where none of them is stored already.
-- Reads: incoming_keyed.
create or replace temp view incoming_news as select * from incoming_keyed
