-- One row per runner record; empty so far.
create or replace temp table pulled_runners (
    race_id varchar, stage tinyint, freshness tinyint,
    horse_no integer, horse_name varchar, mishap varchar, finish_pos integer, win_odds double, has_result boolean
)
