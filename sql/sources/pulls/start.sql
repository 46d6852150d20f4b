-- Empty tables for the decoded records. Of two rows for one key, that of the later stage wins, then the fresher.
create or replace temp table pulled_races (
    race_id varchar, stage tinyint, freshness tinyint,
    race_date date, post_time timestamp, venue varchar, surface varchar, distance_m integer, going varchar
);

create or replace temp table pulled_runners (
    race_id varchar, stage tinyint, freshness tinyint,
    horse_no integer, horse_name varchar, mishap varchar, finish_pos integer, win_odds double
);

create or replace temp table pulled_payouts (
    race_id varchar, stage tinyint, freshness tinyint, is_win boolean, horse_no integer, payout double
);

create or replace temp table pulled_odds (
    race_id varchar, stage tinyint, freshness tinyint, horse_no integer, observed_at timestamp, places_paid integer,
    win_odds double, place_odds_low double, place_odds_high double, is_withdrawn boolean, may_be_withdrawn boolean
);

create or replace temp table pulled_finals as from pulled_odds;
create or replace temp table pulled_places (race_id varchar, stage tinyint, places_paid integer);
