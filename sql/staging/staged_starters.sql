-- One row per starter from $from_date, numbered in time order, with the price known and how its bets were settled.
-- Reads: books, result_doubts, runners, staged_books, staged_prices, staged_races, withdrawals.
create or replace temp table staged_starters as
with doubted as (
    select
        race_id,
        bool_or(subject = 'win payout') as has_disputed_win,
        bool_or(subject = 'place payouts') as has_doubtful_places
    from result_doubts
    group by race_id
),

raced as (
    select
        races.*,
        staged_books.* exclude (race_id),
        doubted.* exclude (race_id),
        n_places_paid >= places and has_doubtful_places is not true as has_all_payouts,
        books.prices_a_scratch,
        books.imported_at
    from staged_races as races
    left join staged_books using (race_id)
    left join doubted using (race_id)
    left join books on races.race_id = books.race_id and staged_books.seen_at = books.book_at
    where races.race_date >= $from_date
),

-- Narrow rows are sorted much faster, so the race's columns come afterwards.
numbered as materialized (
    select
        (row_number() over (order by race_no, horse_no) - 1)::integer as starter_no,
        race_no,
        runners.* exclude (race_id),
        staged_prices.* exclude (race_id, horse_no)
    from runners
    inner join (select race_id, race_no from staged_races where race_date >= $from_date) using (race_id)
    left join staged_prices using (race_id, horse_no)
    anti join withdrawals using (race_id, horse_no)
    where status <> 'scratched'
),

priced as (
    select
        *,
        status <> 'entered' as has_run,
        if(has_usable_final_odds, win_odds, null) as final_odds,
        if(is_settled, place_odds_low, null) as final_place_low,
        if(is_settled, place_odds_high, null) as final_place_high,
        prices_a_scratch is true and isfinite(seen_at) and place_low is not null as has_outdated_place_odds
    from numbered
    inner join raced using (race_no)
)

select
    starter_no,
    race_no,
    race_id,
    race_date,
    horse_no,
    if(is_settled, coalesce(finish_pos, 0), 0) as position,
    final_place_low,
    final_place_high,
    closing_odds,
    morning_odds,
    coalesce(closed_at = final_time(), false) as has_final_odds,
    seen_odds,
    real_time(priced.seen_at) as seen_at,
    case
        when isfinite(priced.seen_at) then price_age(priced.seen_at, imported_at, starts_at, clock_lead)
        when priced.seen_at = card_time() or not has_result then $CARD_ODDS_AGE_MINUTES
    end as odds_age,
    has_unknown_priced,
    has_only_doubtful_odds is true as has_doubtful_odds,
    has_outdated_place_odds,
    if(has_outdated_place_odds, null, place_low) as place_low,
    if(has_outdated_place_odds, null, place_high) as place_high,
    places,
    if(is_settled, coalesce(if(n_first > 0, finish_pos = 1, win_payout > 0), false), null) as won,
    if(won, 1 / n_winners, 0) as wins,
    case
        when not is_settled or not has_run or has_disputed_win then null
        when win_payout > 0 then win_payout / 100
        when not won or n_others_paid > 0 then 0  -- The track paid another horse, disqualified only later.
        -- A pool always pays back the stake. An exchange divides it in a dead heat.
        when final_odds < n_winners and book * $EXCHANGE_RETURN >= 1 then 1
        else final_odds / n_winners
    end as win_return,
    case
        when not is_settled or places = 0 then null
        when has_all_payouts then coalesce(place_payout > 0, false)
        when if(places <= 2, n_first_two, n_first_three) >= places then coalesce(finish_pos <= places, false)
    end as placed,
    if(has_all_payouts and has_run and placed is not null, coalesce(place_payout / 100, 0), null) as place_return
from priced
