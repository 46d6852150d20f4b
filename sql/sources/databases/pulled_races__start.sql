-- One row per race record; empty so far.
create or replace temp table pulled_races (
    race_id varchar, stage tinyint, freshness tinyint,
    race_date date, post_time timestamp, venue varchar, surface varchar, distance_m integer, going varchar
)
