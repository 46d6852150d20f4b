-- One row per market, bet type, race day of $model and span of evidence that ends with it: the whole version so far, or
-- its recent races. An exotic type has days from its first settled board on.
-- Reads: race_gains, state_days.
create or replace temp table evidence_days as
with gained as (
    select market, bet_type, race_date, count(*) as n_races from race_gains where model = $model group by all
),

days as (select market, race_date, version from state_days where model = $model and version is not null),

tried as (
    select market, bet_type, min(race_date) as first_day from gained where bet_type <> 'win' group by all
    union all
    select distinct market, 'win', date '0001-01-01' from days
),

counted as (
    select
        market, bet_type, race_date, version,
        if(bet_type = 'win', 1, count(*) over (partition by market, race_date)) as n_tried,
        sum(coalesce(n_races, 0)) over (partition by market, bet_type, version order by race_date) as races_so_far
    from days
    inner join tried using (market)
    left join gained using (market, bet_type, race_date)
    where race_date >= first_day
)

-- A day's position counts races first and days second, so that a window never takes in a later day with no races.
select
    market, bet_type, race_date, version, span, n_tried,
    $z_by_types_tried[n_tried] as z,
    races_so_far * 100000 + row_number() over (partition by market, bet_type, version, span order by race_date)
        as position,
    n_races * 100000 - 50000 as reach
from counted
cross join (values ('whole', 1e9::bigint), ('recent', $recent_races)) as spans (span, n_races)
