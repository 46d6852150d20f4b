-- One row per bet type and settled race from $from_date in which $model has an ev.
-- Reads: new_gains, staged_races.
delete from race_gains where model = $model and race_date >= $from_date;

insert into race_gains by name
select
    $model as model, races.race_id, races.race_date, races.market, new_gains.* exclude (race_no)
from new_gains
inner join staged_races as races using (race_no)
order by race_no;
