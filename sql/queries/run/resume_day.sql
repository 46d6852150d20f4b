-- Where the walk resumes: the start of the last period that opens before the stale day, since that day may join it.
-- Reads: state_periods.
select max(first_day) as first_day from state_periods where model = $model and first_day < $stale_from
