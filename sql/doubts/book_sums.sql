-- One row per book with a price, and the doubt that it raises by itself or against the market's usual one.
-- Reads: book_prices, imports, race_fields, snapshot_times.
create or replace temp table book_sums as
with sums as (
    select
        race_id,
        book_at,
        count(win_odds) as n_priced,
        sum(1 / win_odds) as book,
        min(win_odds) as lowest,
        max(win_odds) as highest,
        sum(hash(hash(horse_no, win_odds))) as digest,
        bit_or(1::hugeint << horse_no) as listed,
        bit_or(1::hugeint << horse_no) filter (where win_odds is not null) as priced
    from book_prices
    group by race_id, book_at
    having count(win_odds) > 0
),

received as (select race_id, snapshot_at, imported_at from snapshot_times inner join imports using (import_no)),

-- It was stamped ahead of the clock, and the clock has since brought a true one.
premature as (
    select distinct race_id, own.snapshot_at as book_at
    from (select * from received where snapshot_at > imported_at) as own
    inner join received as later using (race_id)
    where
        later.snapshot_at > own.imported_at and later.snapshot_at < own.snapshot_at
        and later.snapshot_at <= later.imported_at
)

select
    sums.*,
    imported_at,
    case
        when premature.race_id is not null then 'misdated'
        when race_date - real_time(book_at)::date not between -1 and $MAX_DAYS_BEFORE_RACE then 'misdated'
        when not has_result and real_time(book_at) > post_time + interval 1 hour then 'misdated'
        when lowest = highest and n_priced >= $MIN_FLAT_FIELD then 'flat_odds'
        when sums.book > least($MAX_BOOK, usual_book * greatest($MAX_BOOK_RATIO, usual_spread)) then 'unusual_book'
    end as doubt
from sums
inner join race_fields using (race_id)
left join (select race_id, snapshot_at as book_at, max(imported_at) as imported_at from received group by all)
    using (race_id, book_at)
left join premature using (race_id, book_at)
