-- One row per incoming import of predictions or odds: how many of its rows are new, and how many differ.
-- Reads: incoming_groups, incoming_news, stored_overlap.
create or replace temp table import_counts as
with known as (
    select
        incoming.import_no,
        count(*) filter (where not incoming.is_blank) as n_known,
        count(*) filter (where stored.content is distinct from incoming.content) as n_different
    from incoming_news as incoming
    inner join (select * from stored_overlap where is_live) as stored
        on
            incoming.model = stored.model and incoming.race_id = stored.race_id and incoming.horse_no = stored.horse_no
            and incoming.moment is not distinct from stored.moment
    group by incoming.import_no
)

select
    import_no,
    n_given - coalesce(n_known, 0) as rows_added,
    coalesce(n_different, 0) as rows_replaced,
    0::bigint as rows_held
from (select import_no, sum(bit_count(valued)) as n_given from incoming_groups group by import_no)
left join known using (import_no)
