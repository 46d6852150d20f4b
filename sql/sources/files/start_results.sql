-- An empty incoming_rows for results, and the view of it that the shared checks read.
create or replace temp table incoming_rows (
    import_no integer, row_no integer, given_race_id varchar, horse_no integer, moment timestamp,
    race_date date, post_time timestamp, venue varchar, surface varchar, distance_m integer, going varchar,
    places_paid integer, horse_name varchar, status varchar, finish_pos integer, win_payout double, place_payout double,
    win_odds double, place_odds_low double, place_odds_high double, is_in_tenths boolean
);

create or replace temp view incoming_keyed as
select
    *,
    given_race_id as race_id,
    '' as model,
    (race_date, horse_name, status, finish_pos, win_odds, place_odds_low, place_odds_high, win_payout,
        place_payout) as content
from incoming_rows;
