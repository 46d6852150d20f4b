-- One row: how many stored ids have moved, and whether runners are merged from any of them.
-- Reads: moved_ids, stated_finals.
select count(*) as moves, bool_or(import_no in (select import_no from stated_finals)) as moves_finals from moved_ids
