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
    case
        when venue_name(race_id[9:10]) = 'obihiro' then null  -- Ban'ei keeps the sand's moisture in these columns.
        when surface = 'dirt' then jv_going(dirt_going)
        else coalesce(jv_going(turf_going), jv_going(dirt_going))
    end
from (
    select *, try_strptime(race_id[1:8], '%Y%m%d')::date as race_date, jv_surface(try_cast(track as integer)) as surface
    from jv_records('given_cells', $is_local)
)
