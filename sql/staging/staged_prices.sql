-- One row per horse that is priced in any of its race's staged books.
-- Reads: book_prices, staged_books.
create or replace temp table staged_prices as
select
    race_id,
    horse_no,
    max(if(book_at = closed_at, win_odds, null)) as closing_odds,
    max(if(book_at = morning_at, win_odds, null)) as morning_odds,
    max(if(book_at = seen_at, win_odds, null)) as seen_odds,
    max(if(book_at = seen_at, place_odds_low, null)) as place_low,
    max(if(book_at = seen_at, place_odds_high, null)) as place_high
from book_prices
inner join staged_books using (race_id)
where book_at in (closed_at, morning_at, seen_at)
group by race_id, horse_no
