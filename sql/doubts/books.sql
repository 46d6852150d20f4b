-- One row per book with a price, and the doubt that it raises, if any: by itself, against the field, or against the
-- snapshots before it.
-- Reads: book_prices, book_sums, race_fields, runners, withdrawals.
create or replace temp table books as
with fields as (
    select
        race_id,
        bit_or(1::hugeint << horse_no) as declared,
        coalesce(bit_or(1::hugeint << horse_no) filter (where status <> 'scratched' and gone.race_id is null), 0)
            as starting
    from runners
    left join withdrawals as gone using (race_id, horse_no)
    where race_id in (select race_id from book_sums)
    group by race_id
),

against_field as (
    select
        race_id,
        book_at,
        imported_at,
        sums.book,
        sums.digest,
        n_priced,
        bit_count(starting) as n_starting,
        priced & ~starting <> 0 as prices_a_scratch,
        -- Before the close, a pool may not yet have shared out a scratched horse's money. Odds stop at 1.
        book_at = final_time() or priced & declared = declared as is_settled_pool,
        case
            when doubt is not null then doubt
            when priced & ~declared <> 0 and not has_result then 'unknown_horse'
            when priced & starting <> starting then 'missing_price'
            when sums.book < if(book_at = final_time(), $MIN_FINAL_BOOK, $MIN_SNAPSHOT_BOOK) then 'unusual_book'
            when
                is_settled_pool and lowest > 1.1 and usual_book * $EXCHANGE_RETURN > 1
                and sums.book < usual_book / greatest($SUSPECT_RETURN, usual_spread)
                then 'unusual_book'
        end as doubt
    from book_sums as sums
    inner join fields using (race_id)
    inner join race_fields using (race_id)
),

-- The last three vote, so that a bad snapshot does not condemn the good one after it. Repeats count as one.
changes as (
    select race_id, digest, min(book_at) as book_at
    from against_field
    where doubt is null and isfinite(book_at) and n_priced >= $MIN_FIELD_TO_COMPARE
    group by race_id, digest
),

pairs as (
    select
        *, unnest([lag(book_at) over race, lag(book_at, 2) over race, lag(book_at, 3) over race]) as earlier_at
    from changes
    window race as (partition by race_id order by book_at)
),

likeness as (
    select pairs.race_id, pairs.digest, corr(ln(own.win_odds), ln(earlier.win_odds)) as correlation
    from pairs
    inner join book_prices as own using (race_id, book_at)
    inner join book_prices as earlier
        on pairs.race_id = earlier.race_id and pairs.earlier_at = earlier.book_at and own.horse_no = earlier.horse_no
    where epoch(pairs.book_at - earlier_at) <= $MAX_MINUTES_TO_COMPARE * 60
    group by pairs.race_id, pairs.digest, earlier_at
),

jumps as (
    select race_id, digest from likeness group by all having avg((correlation >= $MIN_CORRELATION)::integer) < 0.5
)

select
    against_field.* exclude (doubt, digest, is_settled_pool),
    if(jumps.race_id is null or not isfinite(book_at), doubt, 'reshuffled') as doubt
from against_field
left join jumps using (race_id, digest)
