-- One row per touched race: the latest value that any import gave for each column.
-- Its day is its result's, so the card from before a postponement does not move it back.
-- Reads: stated_races, touched_races.
create or replace temp table merged_races as
select
    race_id,
    max(race_date) filter (where is_on_its_day) as race_date,
    arg_max(post_time, import_no) filter (where is_on_its_day) as post_time,
    arg_max(venue, import_no) as venue,
    arg_max(surface, import_no) as surface,
    arg_max(distance_m, import_no) as distance_m,
    arg_max(going, import_no) as going,
    arg_max(places_paid, import_no) as places_paid,
    arg_max(jra_day_key, import_no) filter (where is_on_its_day) as jra_day_key,
    arg_max(jra_meeting_key, import_no) as jra_meeting_key,
    bool_or(is_pulled) is true as is_pulled,
    arg_max(market, import_no) as market
from (
    select *, race_date = arg_max(race_date, (has_winner, import_no)) over (partition by race_id) as is_on_its_day
    from stated_races
    semi join touched_races using (race_id)
)
group by race_id
