-- One row per horse and snapshot worth keeping; empty so far.
create or replace temp table pulled_odds (
    race_id varchar, stage tinyint, freshness tinyint, horse_no integer, observed_at timestamp, places_paid integer,
    win_odds double, place_odds_low double, place_odds_high double, is_withdrawn boolean, may_be_withdrawn boolean
)
