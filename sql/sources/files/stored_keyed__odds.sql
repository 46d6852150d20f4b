-- The stored odds, keyed as the incoming ones are.
-- Reads: odds.
create or replace temp view stored_keyed as
select
    *, rowid as stored_row, '' as model, observed_at as moment,
    (win_odds, place_odds_low, place_odds_high, is_withdrawn) as content
from odds
