-- One row per market and race day of $model, from $from_date on.
-- Reads: new_days, staged_days.
delete from state_days where model = $model and race_date >= $from_date;

insert into state_days by name
select
    $model as model,
    market,
    race_date,
    if($is_complete, staged.digest, null) as digest,
    coalesce(new_days.leak_excess, $no_excess) as leak_excess,
    new_days.version,
    new_days.is_reversed
from (select * from staged_days where model = $model and race_date >= $from_date) as staged
full join new_days using (market, race_date);
