-- One row per calibrator of $model, from $from_date on.
-- Reads: new_fits.
delete from fits where model = $model and applies_from >= $from_date;

insert into fits by name select $model as model, * from new_fits;
