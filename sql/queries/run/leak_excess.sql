-- One row per race day of $model in $market, as of its last run.
-- Reads: state_days.
select race_date - date '1970-01-01' as day, leak_excess
from state_days
where model = $model and market = $market
order by race_date
