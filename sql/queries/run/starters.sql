-- One row per staged starter, as the numerics take it.
-- Reads: staged_starters.
select
    race_date - date '1970-01-01' as day,
    race_no as race,
    horse_no as horse,
    wins::double as wins,
    closing_odds,
    morning_odds,
    has_final_odds,
    seen_odds as odds,
    odds_age,
    position,
    places,
    placed::double as placed,
    final_place_low,
    final_place_high,
    place_low,
    place_high,
    won::double as won,
    win_return,
    place_return,
    has_outdated_place_odds,
    has_doubtful_odds
from staged_starters
order by starter_no
