-- One row per race from $from_date and time at which it has odds, with the snapshot that those rows belong to.
-- A scraper may stamp each row by itself, so rows that follow one another closely are one until a horse comes again.
-- Place odds that are fetched by themselves join the win odds before them.
-- Reads: odds, race_fields.
create or replace temp table snapshot_times as
with times as (
    select
        race_id,
        observed_at,
        max(import_no) as import_no,
        bool_and(win_odds is null and place_odds_low is not null) as is_place_only
    from odds
    semi join (select * from race_fields where race_date >= $from_date) using (race_id)
    group by race_id, observed_at
),

linked as (
    select
        *,
        coalesce(epoch(observed_at - lag(observed_at) over race), 'infinity')
        > if(is_place_only, $PLACE_GAP_SECONDS, $SNAPSHOT_GAP_SECONDS) as follows_gap
    from times
    window race as (partition by race_id order by observed_at)
),

bursts as (select *, sum(follows_gap::integer) over (partition by race_id order by observed_at) as burst from linked),

-- Within a burst of rows, a horse's second price is of the second snapshot, in whatever order the horses come.
turns as (
    select race_id, observed_at, max(turn) as turn
    from (
        select
            race_id, observed_at,
            row_number() over (partition by race_id, burst, horse_no order by observed_at) as turn
        from (select * from bursts qualify count(*) over (partition by race_id, burst) > 1) as crowded
        inner join odds using (race_id, observed_at)
        where win_odds is not null or place_odds_low is null
    )
    group by race_id, observed_at
),

numbered as (
    select *, coalesce(max(turn) over (partition by race_id, burst order by observed_at), 1) as number
    from bursts
    left join turns using (race_id, observed_at)
)

select race_id, observed_at, import_no, max(observed_at) over (partition by race_id, burst, number) as snapshot_at
from numbered
