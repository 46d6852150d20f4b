-- The periods of $model in $market that a walk resuming at $from_date needs: its window, and the one just before.
-- Reads: state_periods.
select
    first_day - date '1970-01-01' as first_day,
    change,
    coalesce(changed_on - date '1970-01-01', 0) as changed_on,
    scale,
    version - date '1970-01-01' as version,
    drift,
    first_result - date '1970-01-01' as first_result,
    last_result - date '1970-01-01' as last_result,
    statistics,
    exotic_types,
    exotic_statistics
from state_periods
where
    model = $model and market = $market and state_periods.first_day < $from_date
    and state_periods.first_day >= (
        select least(max(earlier.first_day), $window_from)
        from state_periods as earlier
        where earlier.model = $model and earlier.market = $market and earlier.first_day < $from_date
    )
order by first_day
