-- One row per board from $from_date that is used, with the names of its uses, and the win odds of its time.
-- It is judged by, as win odds are, if it is the latest before the cut-off, and else final odds are. A snapshot with
-- under half the prices of another never hides that one. Without win odds from before the post, no snapshot is used.
-- Reads: boards, book_prices, books, imports, staged_books, staged_races, staged_starters.
create or replace temp table staged_boards as
with known as (
    select
        race_id, bet_type, observed_at, race_no, is_settled, seen_at, closed_at,
        coalesce(observed_at, if(has_result, final_time(), card_time())) as board_at,
        len(selections) as n_priced,
        import_no,
        observed_at > imported_at + to_hours($MAX_HOURS_AHEAD) as is_ahead_of_clock,
        case
            when observed_at is not null then price_age(observed_at, imported_at, starts_at, clock_lead)
            when not has_result then $CARD_ODDS_AGE_MINUTES
        end as age
    from boards
    inner join staged_races using (race_id)
    inner join staged_books using (race_id)
    left join imports using (import_no)
    where
        race_date >= $from_date
        and if(observed_at is null, is_settled or not has_result, not has_result or observed_at <= cut_off)
        and coalesce(observed_at > starts_at - to_days($MAX_DAYS_BEFORE_RACE), true)
),

-- As with win odds, one that was stamped ahead of the clock gives way to a true one that comes later.
in_order as (
    select * from known
    window pool as (partition by race_id, bet_type order by board_at)
    qualify not coalesce(
            is_ahead_of_clock and max(import_no) filter (where not is_ahead_of_clock) over pool > import_no, false
        )
),

paired as (
    select
        in_order.*,
        if(board_at = final_time(), closed_at, coalesce(books.book_at, nullif(seen_at, final_time()))) as win_at
    from in_order
    asof left join (select race_id, book_at from books where doubt is null and book_at <> final_time()) as books
        on
            in_order.race_id = books.race_id
            and least(board_at + to_seconds($BOARD_GAP_SECONDS), nullif(seen_at, final_time())) >= books.book_at
),

usable as (
    select *, len(list_filter($age_bands, lambda edge: edge <= age)) - 1 as band
    from paired
    where win_at is not null and (board_at = final_time() or seen_at <> final_time())
    window pool as (partition by race_id, bet_type)
    qualify board_at = final_time() or 2 * n_priced >= max(n_priced) filter (where board_at < final_time()) over pool
),

named as (
    select
        race_id, bet_type, observed_at, race_no, age, win_at,
        seen_at <> final_time() and board_at + to_minutes($MAX_BOARD_LAG_MINUTES) < seen_at as is_stale,
        board_at = arg_max(board_at, (board_at < final_time(), board_at)) over pool as is_seen,
        list_filter(
            [
                if(is_seen, $seen, null),
                if(board_at = max(board_at) over pool, $closing, null),
                if(is_settled and isfinite(board_at) and board_at = max(board_at) over of_band, band, null)
            ],
            lambda name: name is not null
        ) as names
    from usable
    window pool as (partition by race_id, bet_type), of_band as (partition by race_id, bet_type, band)
),

win_prices as (
    select wanted.race_id, win_at, list(coalesce(book_prices.win_odds, 'nan') order by starters.horse_no) as win_odds
    from (select distinct race_id, win_at from named where len(names) > 0) as wanted
    inner join staged_starters as starters using (race_id)
    left join book_prices
        on wanted.race_id = book_prices.race_id and win_at = book_at and starters.horse_no = book_prices.horse_no
    group by wanted.race_id, win_at
)

select named.* exclude (win_at), win_odds from named inner join win_prices using (race_id, win_at) where len(names) > 0
