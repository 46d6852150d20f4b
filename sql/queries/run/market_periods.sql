-- The periods of $market from $window_from up to $until.
-- Reads: state_market_periods.
select first_day - date '1970-01-01' as day, statistics
from state_market_periods
where market = $market and first_day >= $window_from and first_day < $until
order by first_day
