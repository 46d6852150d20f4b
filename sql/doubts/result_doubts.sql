-- One row per doubt about a result or its payouts, from $from_date.
-- Reads: book_prices, books, race_fields, runners, withdrawals.
create or replace temp table result_doubts as
with fields as (select * from race_fields where race_date >= $from_date),

-- Failing final odds, a price from just before the post is a rougher guide.
late_prices as (
    select race_id, horse_no, arg_max(win_odds, book_at) as win_odds
    from book_prices
    semi join (select * from books where doubt is null) using (race_id, book_at)
    inner join fields using (race_id)
    where not has_final_book and real_time(book_at) >= post_time - interval 1 hour
    group by race_id, horse_no
),

paid as (
    select
        runners.*,
        n_wins_paid > n_others_paid as is_winner_paid,
        coalesce(runners.win_odds, late_prices.win_odds) as odds,
        payout_ratio(win_payout, odds, greatest(n_winners, n_wins_paid)) as ratio,
        if(runners.win_odds is null, $IMPOSSIBLE_PAYOUT_RATIO, $MAX_PAYOUT_RATIO) as tolerance
    from runners
    inner join fields using (race_id)
    left join late_prices using (race_id, horse_no)
    where win_payout > 0 or place_payout > 0
)

select
    race_id, 'win payout' as subject, horse_no, 'payout_mismatch' as code,
    win_payout::double as found, odds::double as expected
from paid
where ratio not between 1 / tolerance and tolerance
union all
-- Long after a race, the horse that was paid may be disqualified, or put back to second.
select race_id, 'win payout', horse_no, 'paid_loser', win_payout, finish_pos
from paid
where win_payout > 0 and finish_pos > if(is_winner_paid, 1, 2)
union all
select race_id, 'place payouts', null, 'place_payout_mismatch', min(place_payout), arg_min(odds, place_payout)
from paid
where place_payout > 0
group by race_id
having
    (min(place_payout / 100 / odds) > $MAX_PAYOUT_RATIO and max(place_payout / 100 / odds) > $MAX_PLACE_RATIO)
    or max(place_payout / 100 / greatest(place_odds_high, place_odds_low)) > $IMPOSSIBLE_PAYOUT_RATIO
union all
select race_id, 'place payouts', null, 'missing_payouts', n_places_paid, n_placed
from (select *, greatest(places_settled, [n_first, n_first_two, n_first_three][places_settled]) as n_placed from fields)
where has_result and n_places_paid between 1 and n_placed - 1
union all
select race_id, 'result', null, 'future_result', null, null
from fields
where has_result and is_future(race_date, $now, $MAX_HOURS_AHEAD)
union all
select race_id, 'result', null, 'no_winner', null, null from fields where not has_result and n_first_three > 0
union all
select race_id, 'result', horse_no, 'not_in_result', null, null
from runners
semi join (select * from fields where has_result) using (race_id)
anti join withdrawals using (race_id, horse_no)
where status = 'entered'
