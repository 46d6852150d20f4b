-- The incoming predictions with the key and content that all kinds of import share.
-- Reads: incoming_rows, matched_ids.
create or replace temp view incoming_keyed as
select *, predicted_at as moment, value is null as is_blank, (kind, value) as content
from incoming_rows inner join matched_ids using (import_no, given_race_id)
