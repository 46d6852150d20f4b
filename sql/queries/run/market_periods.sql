-- One row per period of $market from $window_from up to $until, and bet type.
-- Reads: state_market_periods.
select first_day - date '1970-01-01' as day, bet_type, statistics
from state_market_periods
where market = $market and first_day >= $window_from and first_day < $until
order by first_day, bet_type
