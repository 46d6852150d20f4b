-- Races from $from_date whose runners are surely not the whole field. A few unknown horses are taken as scratched.
-- Reads: predictions, runners, staged_races, staged_starters.
with unknown_predicted as (
    select distinct race_id, horse_no
    from predictions
    semi join (select * from staged_races where race_date >= $from_date) using (race_id)
    anti join runners using (race_id, horse_no)
    where model = $model
)

select race_no
from unknown_predicted
inner join staged_races using (race_id)
group by race_no, n_starters
having count(*) >= greatest(n_starters / 2, 3)
union
select race_no from staged_starters where has_unknown_priced and won is null
