-- One row per horse of a book, from $from_date: a snapshot, a card's odds or the final odds. Only snapshots have a
-- time; the others sort before and after them.
-- Reads: odds, race_fields, runners, snapshot_times.
create or replace temp table book_prices as
with declared as (
    select runners.*, has_result from runners inner join race_fields using (race_id) where race_date >= $from_date
)

select
    race_id,
    snapshot_at as book_at,
    horse_no,
    arg_max(win_odds, observed_at) as win_odds,
    arg_max(place_odds_low, observed_at) as place_odds_low,
    arg_max(place_odds_high, observed_at) as place_odds_high,
    bool_or(is_withdrawn) as is_withdrawn
from odds
inner join snapshot_times using (race_id, observed_at)
group by all
union all
select race_id, if(has_result, final_time(), card_time()), horse_no, win_odds, place_odds_low, place_odds_high, false
from declared
where coalesce(win_odds, place_odds_low, place_odds_high) is not null
union all
select race_id, card_time(), horse_no, card_odds, null, null, false from declared where card_odds is not null
