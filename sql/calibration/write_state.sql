-- The fits of $model, and what its next run resumes from.
insert into fits by name select $model as model, * from new_fits;

insert into state_periods by name select $model as model, * from new_periods;

insert into state_days by name
select
    $model as model,
    race_date,
    if($is_complete, staged_days.digest, null) as digest,
    coalesce(new_days.leak_excess, $no_excess) as leak_excess
from staged_days
left join new_days using (race_date)
where staged_days.model = $model and race_date >= $from_date;

insert into models by name
select
    $model as model,
    $kind as kind,
    $settings_digest as settings_digest,
    (select arg_max(method, (applies_from, not saw_later_races)) from fits where model = $model) as method,
    $races_needed as races_needed,
    max(first_day) as changed_on,
    arg_max(change, first_day) as change
from state_periods
where
    model = $model and change is not null
    and first_day >= (select max(first_day) from state_periods where model = $model) - $window_days::integer;
