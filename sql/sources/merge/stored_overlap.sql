-- One row per stored prediction or price of an incoming race.
-- Reads: matched_ids, stored_keyed.
create or replace temp view stored_overlap as
select * from stored_keyed where race_id in (select race_id from matched_ids)
