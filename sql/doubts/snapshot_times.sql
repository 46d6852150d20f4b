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
        coalesce(bit_or(1::hugeint << horse_no) filter (where win_odds is not null or place_odds_low is null), 0)
            as horses
    from odds
    semi join (select * from race_fields where race_date >= $from_date) using (race_id)
    group by race_id, observed_at
),

linked as (
    select
        *,
        coalesce(epoch(observed_at - lag(observed_at) over race), 'infinity')
        > if(horses = 0, $PLACE_GAP_SECONDS, $SNAPSHOT_GAP_SECONDS) as follows_gap,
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

select race_id, observed_at, import_no, max(observed_at) over (partition by race_id, number) as snapshot_at
from numbered
