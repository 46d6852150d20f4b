-- Decode one batch of race records.
-- Reads: given_cells.
insert into pulled_races
select
    race_id,
    stage,
    $freshness,
    if(race_date is null or length(race_id) <> 16, jv_refuse(race_id, 'the date', race_id[1:8]), race_date),
    jv_post_time(race_id, race_date, start_time),
    venue_name(race_id[9:10]),
    surface,
    jv_number(race_id, 'distance', distance),
    if(surface = 'dirt', jv_going(dirt_going), coalesce(jv_going(turf_going), jv_going(dirt_going)))
from (
    select *, try_strptime(race_id[1:8], '%Y%m%d')::date as race_date, jv_surface(try_cast(track as integer)) as surface
    from jv_records('given_cells')
)
