-- The day from which a race-day run rescores: the first unsettled race's, passing over any left behind by later days.
-- Reads: staged_races.
select min(race_date) as race_date
from staged_races
where not is_settled and race_date >= (
        select least(coalesce(max(race_date), '0001-01-01'), $today) from staged_races where is_settled
    )
