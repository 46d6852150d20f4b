-- One row per period of $model, from $from_date on.
-- Reads: new_periods.
delete from state_periods where model = $model and first_day >= $from_date;

insert into state_periods by name select $model as model, * from new_periods;
