-- Horses with more than one row.
-- Reads: calibrated.
select race_id, horse_no
from calibrated
where model = $model and race_date >= $from_date
group by race_id, horse_no
having count(*) > 1
limit 3
