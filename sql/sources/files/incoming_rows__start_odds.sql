-- One row per line of the odds being imported; empty so far.
create or replace temp table incoming_rows (
    import_no integer, row_no integer, given_race_id varchar, horse_no integer, moment timestamp,
    win_odds double, place_odds_low double, place_odds_high double, is_withdrawn boolean, is_in_tenths boolean
)
