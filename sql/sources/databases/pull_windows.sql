-- One row: the first day that a later pull of a feed must read, or NULL if it has given no race.
-- Results firm up for some days, and a missing one may come late.
-- Reads: races, runners.
create or replace temp table pull_windows as
with pulled as (
    select race_date, race_id in (select race_id from runners where finish_pos = 1) as is_settled
    from races
    where is_pulled and is_local_key(jra_day_key) = $is_local
),

latest as (
    select least(coalesce(max(race_date) filter (where is_settled), min(race_date)), $today::date) as day
    from pulled
    having count(*) > 0
)

select
    min(day) as current_since,
    least(min(day) - 14, min(race_date) filter (where not is_settled and race_date > day - 90)) as recent_since
from pulled cross join latest;

select * from pull_windows;
