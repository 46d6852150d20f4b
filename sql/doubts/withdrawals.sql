-- One row per horse that no result shows to have run and that the odds show to be out: it is marked so, or it has
-- gone from a later book that is whole without it.
-- Reads: book_prices, book_sums, race_fields, runners.
create or replace temp table withdrawals as
with undecided as (
    select race_id, horse_no
    from runners
    inner join race_fields using (race_id)
    where
        race_date >= $from_date and status <> 'scratched'
        and (
            not has_result
            or (status in ('entered', 'finished') and coalesce(finish_pos, win_odds, win_payout, place_payout) is null)
        )
),

last_seen as (
    select
        race_id,
        horse_no,
        max(book_at) as book_at,
        arg_max(is_withdrawn, book_at) as is_withdrawn,
        arg_max_null(win_odds, book_at) as win_odds
    from book_prices
    semi join undecided using (race_id, horse_no)
    anti join (select * from book_sums where doubt is not null) using (race_id, book_at)
    where win_odds is not null or is_withdrawn
    group by race_id, horse_no
)

select race_id, horse_no from last_seen where is_withdrawn
union
select race_id, horse_no
from last_seen
inner join book_sums as own using (race_id, book_at)
inner join book_sums as later using (race_id)
where
    later.book_at > own.book_at and later.doubt is null and later.listed & (1::hugeint << horse_no) = 0
    and own.n_priced - later.n_priced <= greatest(own.n_priced * $MAX_LEFT_OUT, 1)
    and later.book > own.book - greatest(0.5 / win_odds, $BOOK_ROUNDING)
