-- One row per race that the feed no longer has, other than those before its earliest: history outlives the source.
-- Reads: incoming_races, pulled_cancelled, pulled_races, races.
create or replace temp table removed_races as
select race_id from races
where
    race_id not in (select race_id from incoming_races)
    and (
        (
            jra_day_key in (select day_key(race_id) from pulled_cancelled)
            and jra_day_key not in (select jra_day_key from incoming_races)
        )
        or (
            is_pulled and is_local_key(jra_day_key) = $is_local
            and race_id not in (select race_id from pulled_races)
            and race_date >= (
                select if(year($since::date) > 1900, $since::date, min(race_date)) from pulled_races having count(*) > 0
            )
        )
    )
