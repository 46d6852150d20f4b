-- One row per incoming key, with the time of the snapshot that it belongs to. As with win odds, rows that follow one
-- another closely are one snapshot until a selection comes again, and it has the time of the last.
-- Reads: incoming_amounts, incoming_rows.
create or replace temp table incoming_snapshots as
with times as (
    select
        *,
        hash(import_no, given_race_id, bet_type) as pool,
        coalesce(epoch(moment - lag(moment) over (partition by pool order by moment)), 'infinity')
        > $SNAPSHOT_GAP_SECONDS as follows_gap
    from incoming_rows
    where moment is not null and is_read
),

bursts as (select *, sum(follows_gap::integer) over (partition by pool order by moment) as burst from times),

crowded as (
    select key_no, pool, burst, moment from bursts
    qualify min(moment) over (partition by pool, burst) < max(moment) over (partition by pool, burst)
),

turns as (
    select key_no, max(turn) as turn
    from (
        select key_no, dense_rank() over (partition by pool, burst, code order by moment) as turn
        from incoming_amounts inner join crowded using (key_no)
    )
    group by key_no
),

numbered as (
    select *, coalesce(max(turn) over (partition by pool, burst order by moment), 1) as number
    from bursts left join turns using (key_no)
)

select key_no, max(moment) over (partition by pool, burst, number) as observed_at from numbered
