-- One row per race that the source no longer has, other than those before its earliest: history outlives the source.
-- Reads: incoming_races, pulled_cancelled, pulled_races, races.
create or replace temp table removed_races as
select race_id from races
where
    race_id not in (select race_id from incoming_races)
    and (
        (
            jra_day_key in (select race_id[1:10] || race_id[15:16] from pulled_cancelled)
            and jra_day_key not in (select jra_day_key from incoming_races)
        )
        or (
            is_pulled
            and race_id not in (select race_id from pulled_races)
            and race_date >= (
                select if(year($since::date) > 1900, $since::date, min(race_date)) from pulled_races having count(*) > 0
            )
        )
    )
