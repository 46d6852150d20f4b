-- The periods of $model that a walk resuming at $from_date needs: its window, and the one just before.
select layout, numbers
from state_periods
where model = $model and first_day < $from_date
qualify first_day >= $window_from or first_day = max(first_day) over ()
order by first_day
