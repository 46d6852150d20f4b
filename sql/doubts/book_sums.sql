-- One row per book with a price, and the doubt that it raises by itself or against the market's usual one.
-- Reads: book_prices, race_fields.
create or replace temp table book_sums as
with sums as (
    select
        race_id,
        book_at,
        count(win_odds) as n_priced,
        sum(1 / win_odds) as book,
        min(win_odds) as lowest,
        max(win_odds) as highest,
        bit_or(1::hugeint << horse_no) as listed,
        bit_or(1::hugeint << horse_no) filter (where win_odds is not null) as priced
    from book_prices
    group by race_id, book_at
    having count(win_odds) > 0
)

select
    sums.*,
    case
        when race_date - real_time(book_at)::date not between -1 and $MAX_DAYS_BEFORE_RACE then 'misdated'
        when not has_result and real_time(book_at) > post_time + interval 1 hour then 'misdated'
        when lowest = highest and n_priced >= $MIN_FLAT_FIELD then 'flat_odds'
        when sums.book > least($MAX_BOOK, usual_book * greatest($MAX_BOOK_RATIO, usual_spread)) then 'unusual_book'
    end as doubt
from sums
inner join race_fields using (race_id)
