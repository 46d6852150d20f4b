-- One row per race id of import $import_no.
-- Reads: incoming_rows.
create or replace temp table incoming_ids as
select given_race_id as id, min(row_no) as row_no, min(horse_no) as lowest, max(horse_no) as highest
from incoming_rows
where import_no = $import_no
group by given_race_id
