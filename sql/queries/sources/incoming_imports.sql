-- One row per incoming import that says something new, in order.
-- Reads: incoming_groups.
select distinct import_no from incoming_groups order by import_no
