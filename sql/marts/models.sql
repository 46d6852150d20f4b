-- One row for $model.
-- Reads: change_texts, fits, state_days, state_periods.
delete from models where model = $model;

insert into models by name
select
    $model as model,
    $kind as kind,
    $settings_digest as settings_digest,
    (select arg_max(method, (applies_from, not saw_later_races)) from fits where model = $model) as method,
    -- Reversed since it was last fitted, if ever.
    coalesce(
        (select max(race_date) from state_days where model = $model and is_reversed)
        >= (select coalesce(max(applies_from), date '1970-01-01') from fits where model = $model),
        false
    ) as is_reversed,
    $races_needed as races_needed,
    max(first_day) as changed_on,
    arg_max(change_texts.text, first_day) as change
from state_periods
inner join change_texts on state_periods.change = change_texts.code
where
    model = $model
    and first_day >= (select max(first_day) from state_periods where model = $model) - $window_days::integer;
