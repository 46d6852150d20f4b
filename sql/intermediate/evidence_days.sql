-- One row per market, race day of $model and span of evidence that ends with it: the whole version so far, or its
-- recent races.
-- Reads: race_gains, state_days.
create or replace temp table evidence_days as
with counted as (
    select
        market,
        race_date,
        version,
        sum(coalesce(n_races, 0)) over (partition by market, version order by race_date) as races_so_far
    from state_days
    left join (select market, race_date, count(*) as n_races from race_gains where model = $model group by all)
        using (market, race_date)
    where model = $model and version is not null
)

-- A day's position counts races first and days second, so that a window never takes in a later day with no races.
select
    market,
    race_date,
    version,
    span,
    races_so_far * 100000 + row_number() over (partition by market, version, span order by race_date) as position,
    n_races * 100000 - 50000 as reach
from counted
cross join (values ('whole', 1e9::bigint), ('recent', $recent_races)) as spans (span, n_races)
