-- One row per race from $from_date and time at which it has odds, with the snapshot that those rows belong to.
-- A scraper may stamp each row by itself, so rows that follow one another closely are one until a horse comes again.
-- Reads: odds, race_fields.
create or replace temp table snapshot_times as
with times as (
    select race_id, observed_at, bit_or(1::hugeint << horse_no) as horses
    from odds
    semi join (select * from race_fields where race_date >= $from_date) using (race_id)
    group by race_id, observed_at
),

linked as (
    select
        *,
        coalesce(epoch(observed_at - lag(observed_at) over race) > $SNAPSHOT_GAP_SECONDS, true) as follows_gap,
        coalesce(horses & lag(horses) over race, 0) <> 0 as repeats_last
    from times
    window race as (partition by race_id order by observed_at)
),

started as (
    select
        *,
        follows_gap or repeats_last
        or horses & last_value(if(follows_gap, horses, null) ignore nulls) over race <> 0 as is_first
    from linked
    window race as (partition by race_id order by observed_at)
),

numbered as (select *, sum(is_first::integer) over (partition by race_id order by observed_at) as number from started)

select race_id, observed_at, max(observed_at) over (partition by race_id, number) as snapshot_at from numbered
