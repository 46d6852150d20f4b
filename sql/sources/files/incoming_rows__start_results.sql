-- One row per line of the results being imported; empty so far.
create or replace temp table incoming_rows (
    import_no integer, row_no integer, given_race_id varchar, horse_no integer, moment timestamp,
    race_date date, post_time timestamp, venue varchar, surface varchar, distance_m integer, going varchar,
    places_paid integer, horse_name varchar, status varchar, finish_pos integer, win_payout double, place_payout double,
    win_odds double, place_odds_low double, place_odds_high double, is_in_tenths boolean, has_status_cell boolean,
    has_position_zero boolean, is_placed boolean, market varchar
)
