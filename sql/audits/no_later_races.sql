-- Fits that serve a race day which they had seen, other than folds of cross-fitting.
-- Reads: calibrated, fits.
with served as (
    select fit_id, min(race_date) as first_served
    from calibrated
    where model = $model and race_date >= $from_date and fit_id is not null and not saw_later_races
    group by fit_id
)

select fit_id, first_served, fits.train_to
from served
left join fits using (fit_id)
where fits.model is null or fits.train_to >= first_served
limit 3
