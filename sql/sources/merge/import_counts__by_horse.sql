-- One row per incoming import of predictions or odds: how many of its rows are new, and how many differ.
-- Reads: incoming_keyed, stored_overlap.
create or replace temp table import_counts as
select
    incoming.import_no,
    count(*) filter (where stored.horse_no is null and not incoming.is_blank) as rows_added,
    count(stored.horse_no) filter (where stored.content is distinct from incoming.content) as rows_replaced,
    0::bigint as rows_held
from incoming_keyed as incoming
left join (select * from stored_overlap where is_live) as stored
    on
        incoming.model = stored.model and incoming.race_id = stored.race_id and incoming.horse_no = stored.horse_no
        and incoming.moment is not distinct from stored.moment
group by incoming.import_no
