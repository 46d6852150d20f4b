-- One row per race day of $model, from $from_date on.
-- Reads: new_days, staged_days.
delete from state_days where model = $model and race_date >= $from_date;

insert into state_days by name
select
    $model as model,
    race_date,
    if($is_complete, staged_days.digest, null) as digest,
    coalesce(new_days.leak_excess, $no_excess) as leak_excess
from staged_days
left join new_days using (race_date)
where staged_days.model = $model and race_date >= $from_date;
