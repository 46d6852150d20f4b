-- One row per race that has not started.
-- Reads: calib_meta, doubts, races.
create or replace view open_races as
with clock as (select timezone(timezone, now()) as racecourse_time from calib_meta)

select
    races.race_id,
    races.race_date,
    races.post_time,
    races.venue,
    case
        when races.jra_day_key is not null then right(races.jra_day_key, 2)
        -- Twelve digits that could be read as either Japanese form get no key, but end in the race both ways.
        when regexp_full_match(races.race_id, year(races.race_date) || '\d{6}(0[1-9]|1[0-2])')
            then right(races.race_id, 2)
        -- An id that ends in the day or the post time shows no number.
        when ends_with(races.race_id, races.race_date::varchar) then null
        when regexp_matches(races.race_id, strftime(races.post_time, '\D0?(%-H|%-I)[-_ ]%M$')) then null
        else regexp_extract_all(regexp_replace(races.race_id, '\D(\d\d?)[Rr]$', '-\1'), '[-_ Rr](0?[1-9]|[1-9]\d)$', 1)[1]
    end::integer as race_no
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
comment on column open_races.race_no is 'The number on the card, if the id shows it.';
