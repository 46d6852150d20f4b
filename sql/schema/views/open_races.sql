-- One row per race that has not started.
-- Reads: calib_meta, races.
create or replace view open_races as
with clock as (select timezone(timezone, now()) as racecourse_time from calib_meta)

select races.race_id, races.race_date, races.post_time, races.venue
from races
cross join clock
where coalesce(races.post_time, races.race_date + interval 1 day) > clock.racecourse_time;

comment on view open_races is 'The races whose post time is still ahead. One with no post time stays until its day ends.';
comment on column open_races.race_id is 'As in races.';
comment on column open_races.race_date is 'The day of the race.';
comment on column open_races.post_time is 'The scheduled start.';
comment on column open_races.venue is 'The racecourse.';
