-- One row: how many stored ids have moved.
-- Reads: moved_ids.
select count(*) as moves from moved_ids
