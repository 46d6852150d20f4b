-- Add a batch's final odds.
-- Reads: pulled_batch.
insert into pulled_finals select * from pulled_batch where jv_is_final(stage)
