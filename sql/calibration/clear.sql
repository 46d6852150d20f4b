-- Remove what a run wrote for $model from $from_date on.
delete from calibrated where model = $model and race_date >= $from_date;
delete from fits where model = $model and applies_from >= $from_date;
delete from state_periods where model = $model and first_day >= $from_date;
delete from state_days where model = $model and race_date >= $from_date;
delete from models where model = $model;
