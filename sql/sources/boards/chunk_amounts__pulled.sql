-- One row per pulled board and selection. A payout on a selection of zeros went to every ticket.
-- Reads: chunk_boards, pulled_amounts.
create or replace temp table chunk_amounts as
with codes as (
    select
        selection,
        case
            when $what = 'payouts' and regexp_full_match(selection, '[-0 ]*') then 0
            else coalesce(
                    selection_code(horses, n_horses, is_ordered), jv_refuse(race_id, 'the selection', selection)
                )
        end as code
    from (
        select selection, min(race_id) as race_id, horses_of_text(replace(selection, ' ', '')) as horses
        from pulled_amounts
        group by selection
    )
    cross join (select * from selection_shapes() where bet_type = $bet_type)
)

select board_no, code, min(amount) as amount, min(high) as high
from pulled_amounts as own
inner join chunk_boards as board
    on
        own.race_id = board.race_id and own.observed_at is not distinct from board.observed_at
        and own.stage is not distinct from board.stage and own.freshness = board.freshness
inner join codes using (selection)
group by board_no, code
