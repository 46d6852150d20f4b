-- One row per price in use and per contested one, keyed as the incoming ones are.
-- Reads: odds, stated_odds.
create or replace temp view stored_keyed as
select *, '' as model, observed_at as moment, (win_odds, place_odds_low, place_odds_high, is_withdrawn) as content
from (
    select *, true as is_live from odds
    union all
    select *, false as is_live from stated_odds
)
