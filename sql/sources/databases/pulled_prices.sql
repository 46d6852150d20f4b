-- One row per pulled runner and snapshot worth keeping.
-- Reads: pulled_odds, runners.
create or replace temp table pulled_prices as
select
    race_id,
    horse_no,
    observed_at,
    win_odds,
    place_odds_low,
    place_odds_high,
    -- jrvltsql's real columns hold NULL for a withdrawn horse, and 0 for one with no bets yet.
    is_withdrawn or (may_be_withdrawn and count(win_odds) over (partition by race_id, observed_at) > 0) as is_withdrawn
from thinned('pulled_odds', $cut_off)
semi join runners using (race_id, horse_no)
qualify row_number() over (
        partition by race_id, horse_no, observed_at
        order by stage desc, freshness desc, win_odds asc
    ) = 1
