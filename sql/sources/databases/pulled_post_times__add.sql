-- Decode one batch of notices of a new post time.
-- Reads: given_cells, pulled_races.
insert into pulled_post_times
select
    race_id,
    notice.stage,
    $freshness,
    jv_announced(race_date, announced),
    jv_post_time(race_id, race_date, start_time),
    jv_post_time(race_id, race_date, old_start_time)
from jv_records('given_cells', $is_local) as notice
inner join pulled_races using (race_id)
