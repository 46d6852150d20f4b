-- One row per race that has not started.
-- Reads: calib_meta, doubts, races.
create or replace view open_races as
with clock as (select timezone(timezone, now()) as racecourse_time from calib_meta)

select races.race_id, races.race_date, races.post_time, races.venue
from races
cross join clock
left join (select race_id, interval 5 hours as clock_lead from doubts where code = 'time_zone') as ahead using (race_id)
where
    coalesce(races.post_time, races.race_date + interval 1 day)
    > clock.racecourse_time + coalesce(ahead.clock_lead, interval 0 hours);

comment on view open_races is 'The races whose post time is still ahead. One with no post time stays until its day ends.';
comment on column open_races.race_id is 'As in races.';
comment on column open_races.race_date is 'The day of the race.';
comment on column open_races.post_time is 'The scheduled start.';
comment on column open_races.venue is 'The racecourse.';
