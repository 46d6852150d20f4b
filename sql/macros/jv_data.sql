-- JV-Data's codes, the same in every importer. Cells arrive as text, padded or not.
-- Reads: pulled_races, pulled_settled.

create or replace temp macro jv_digits(cell, width) as lpad(split_part(trim(cell), '.', 1), width, '0');

-- The records of one feed, with their 16-digit key. JRA's feed also has copies of local and foreign races (A and B).
create or replace temp macro jv_records(cells, is_local_feed) as table
    select
        * from (
        select
            *,
            coalesce(
                race_key,
                jv_digits(race_year, 4) || jv_digits(month_day, 4) || jv_digits(venue_code, 2)
                || jv_digits(meeting_no, 2) || jv_digits(day_no, 2) || jv_digits(race_no, 2)
            ) as race_id,
            -- Higher is later. 9 (cancelled) and 0 (deleted) outrank every other status.
            if(try_cast(record_status as integer) in (0, 9), 9, try_cast(record_status as integer))::tinyint
                as stage
        from query_table(cells)
        where is_local_feed or record_status is null or record_status not in ('A', 'B')
    )
    where regexp_full_match(substr(race_id, 9, 2), if(is_local_feed, local_codes(), jra_codes()));

create or replace temp macro jv_refuse(race_id, field, cell) as
error(format('race {} has {} "{}", which JV-Data never writes.', race_id, field, coalesce(cell, '')));

-- Zeros, blanks, dashes and stars all mean that there is no value.
create or replace temp macro jv_number(race_id, field, cell) as case
    when try_cast(cell as double) between 1 and 1e9 then cell::double
    when cell is not null and not regexp_full_match(cell, '[-*0. 　]*') then jv_refuse(race_id, field, cell)
end;

create or replace temp macro jv_post_time(race_id, race_date, cell) as case
    when jv_number(race_id, 'post time', cell) is not null
        then race_date + coalesce(try_strptime(jv_digits(cell, 4), '%H%M')::time, jv_refuse(race_id, 'post time', cell))
end;

-- Text and integers are tenths. A value with a point comes from a column of real numbers, and is already divided.
create or replace temp macro jv_odds(race_id, cell) as case
    when contains(cell, '.') then round(jv_number(race_id, 'odds', cell), 1)
    when try_cast(cell as integer) between 1 and 9 then jv_refuse(race_id, 'odds', cell)
    else jv_number(race_id, 'odds', cell) / 10
end;

create or replace temp macro jv_shows_withdrawn(odds) as coalesce(odds in ('----', '****'), false);

create or replace temp macro jv_is_final(stage) as coalesce(stage in (4, 5), false);

-- NULL for a horse that runs as usual, remounts (6) or is demoted (7).
create or replace temp macro jv_mishap(race_id, code) as case
    when code = '0' or code is null or trim(code) in ('', '6', '7') then null
    when code in ('1', '2', '3') then 'scratched'
    when code = '4' then 'did_not_finish'
    when code = '5' then 'disqualified'
    else jv_refuse(race_id, 'abnormal code', code)
end;

create or replace temp macro jv_surface(track) as case
    when track between 10 and 22 then 'turf'
    when track between 23 and 29 then 'dirt'
    when track between 51 and 59 then 'jump'
end;

create or replace temp macro jv_going(code) as ['firm', 'good', 'yielding', 'soft'][try_cast(code as integer)];

-- Announcement times (MMDDhhmm) have no year, and those of early January's races can fall in December.
create or replace temp macro jv_announced(race_date, cell) as try_strptime(
    (year(race_date) - (try_cast(jv_digits(cell, 8)[1:2] as integer) - month(race_date) > 6)::integer)::varchar
    || jv_digits(cell, 8),
    '%Y%m%d%H%M'
);

-- The snapshots worth keeping: the last one at each of some ages, and the very last for a race not yet settled.
create or replace temp macro thinned(snapshots, cut_off) as table
    with kept as (
        select race_id, max(observed_at) as observed_at
        from (select distinct race_id, observed_at from query_table(snapshots) where observed_at is not null)
        inner join pulled_races using (race_id)
        cross join (select unnest([cut_off, 15, 60, 240, 720, 1440, null]::double[]) as minutes)
        where if(
                minutes is null,
                post_time is null or race_id not in (select race_id from pulled_settled),
                observed_at <= post_time - to_seconds(minutes * 60)
            )
        group by race_id, minutes
    )

    select * from query_table(snapshots) semi join kept using (race_id, observed_at);

-- The records of boards that are final, with no time, or from while betting was open.
create or replace temp macro jv_boards(cells, is_local_feed) as table
    select *, if(coalesce(stage, 1) < 3, jv_announced(race_date, announced), null) as observed_at
    from jv_records(cells, is_local_feed)
    inner join (select race_id, race_date from pulled_races) using (race_id)
    where jv_is_final(stage) or observed_at is not null;
