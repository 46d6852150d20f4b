-- One row per stored race of a feed from $since on.
-- Reads: races.
create or replace temp table pulled_races as
select race_id, race_date, post_time from races
where is_pulled and is_local_key(jra_day_key) = $is_local and race_date >= $since
