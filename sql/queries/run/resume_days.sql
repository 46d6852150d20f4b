-- One row per market in which $model has or had a race day from $from_date on: the start of its last period that opens
-- before $before, if any, and whether it is the market that the model began in.
-- Reads: staged_days, state_days, state_periods.
with days as (
    select market, race_date from staged_days where model = $model
    union
    select market, race_date from state_days where model = $model and race_date < $from_date
),

active as (
    select market from days where race_date >= $from_date
    union
    select market from state_days where model = $model and race_date >= $from_date
)

select
    market,
    max(periods.first_day) as first_day,
    coalesce(market = (select arg_min(market, (race_date, market)) from days), false) as is_first
from active
left join (select * from state_periods where model = $model and first_day < $before) as periods using (market)
group by market
order by market
