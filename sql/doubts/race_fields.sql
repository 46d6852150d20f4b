-- One row per race from $from_date: what its runners add up to, and the book that its market usually has.
-- Reads: odds, race_markets, races, runners.
create or replace temp table race_fields as
with fields as (
    select
        race_id,
        count(*) as n_declared,
        count(*) filter (where status <> 'scratched') as n_starters,
        count(*) filter (where status <> 'scratched' and finish_pos = 1) as n_first,
        count(*) filter (where finish_pos <= 2) as n_first_two,
        count(*) filter (where finish_pos <= 3) as n_first_three,
        count(*) filter (where status <> 'scratched' and win_payout > 0) as n_wins_paid,
        count(*) filter (where win_payout > 0 and finish_pos is distinct from 1) as n_others_paid,
        count(*) filter (where place_payout > 0) as n_places_paid,
        count(win_odds) as n_final_odds,
        sum(1 / win_odds) as book,
        sum(hash(hash(runners))) as runners_digest
    from runners
    semi join (select * from races where race_date >= $from_date::date - 365) using (race_id)
    group by race_id
),

counted as (
    select
        races.race_id,
        races.race_date,
        races.post_time,
        races.venue,
        race_markets.market,
        race_markets.is_in_japan,
        fields.* exclude (race_id, runners_digest),
        hash(hash(races), runners_digest, race_markets.market) as own_digest,
        if(n_first > 0, n_first, n_wins_paid) as n_winners,
        n_winners > 0 as has_result,
        has_result and n_final_odds >= n_starters as has_final_book,
        -- At local tracks most scratches come before sales open, and so lower the number of places.
        if(race_markets.market in ('nar', 'banei'), n_starters, n_declared) as n_on_sale,
        coalesce(places_paid, case when n_on_sale >= 8 then 3 when n_declared >= 5 then 2 else 0 end)
            as places_declared,
        case
            when places_paid is not null or n_places_paid < 2 or n_starters >= 8 then places_declared
            when n_places_paid = 2 then 2
            when n_declared < 8 and n_first_two >= n_places_paid then 2  -- a tie for second
            else 3
        end as places_settled
    from races
    inner join fields using (race_id)
    inner join race_markets using (race_id)
),

-- A race with no final odds speaks through its snapshots.
snapshot_books as (
    select race_id, median(book) as book
    from (
        select race_id, sum(1 / win_odds) as book
        from odds
        inner join (select race_id, n_starters from counted where not has_final_book) using (race_id)
        group by race_id, observed_at, n_starters
        having count(win_odds) >= n_starters
    )
    group by race_id
),

books as (
    select
        race_id, race_date, market,
        -- Any other market may span countries, whose books differ.
        if(market in ('jra', 'nar', 'banei', 'hong_kong'), '', coalesce(venue, '')) as course,
        ln(if(has_final_book, counted.book, snapshot_books.book)) as log_book
    from counted
    left join snapshot_books using (race_id)
),

daily as (
    select
        race_date, market, course, count(log_book) as n_books, median(log_book) as middle,
        if(count(log_book) > 2, mad(log_book), null) as spread
    from books
    group by all
),

-- From the venue's past year; while it has few races, from its market's. Never from another market's.
usual as (
    select
        race_date, market, course,
        case
            when sum(n_books) over own >= $MIN_USUAL_RACES then [median(middle) over own, median(spread) over own]
            when sum(n_books) over every >= $MIN_USUAL_RACES then [median(middle) over every, median(spread) over every]
        end as usual
    from daily
    window
        own as (partition by market, course order by race_date range between 365 preceding and 1 preceding),
        every as (partition by market order by race_date range between 365 preceding and 1 preceding)
)

select
    counted.*,
    round(exp(usual.usual[1]), 2) as usual_book,
    round(exp($BOOK_DEVIATIONS * usual.usual[2]), 2) as usual_spread  -- Bookmakers' books vary with the field.
from counted
inner join books using (race_id, race_date, market)
inner join usual using (race_date, market, course)
where counted.race_date >= $from_date
