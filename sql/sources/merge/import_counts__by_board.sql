-- One row per incoming import of boards or payouts: how many of its amounts are of a new board, and of a changed one.
-- Reads: incoming_keyed, stored_overlap.
create or replace temp table import_counts as
with in_turn as (
    select *, lag(content) over (partition by race_id, model, moment order by is_incoming, import_no) as earlier
    from (
        select import_no, race_id, model, moment, content, n_amounts, true as is_incoming from incoming_keyed
        union all
        select import_no, race_id, model, moment, content, 0, false from stored_overlap where is_live
    )
)

select
    import_no,
    coalesce(sum(n_amounts) filter (where earlier is null), 0) as rows_added,
    coalesce(sum(n_amounts) filter (where earlier <> content), 0) as rows_replaced
from in_turn
where is_incoming
group by import_no
