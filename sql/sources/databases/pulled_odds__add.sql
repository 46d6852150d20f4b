-- Add a batch's snapshots, thinned.
-- Reads: pulled_batch.
insert into pulled_odds select * from thinned('pulled_batch', $cut_off)
