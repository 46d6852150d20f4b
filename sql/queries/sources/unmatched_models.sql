-- The models none of whose predictions belongs to a known runner.
-- Reads: predictions, runners.
select model, max(race_id) as example
from predictions left join runners using (race_id, horse_no)
group by model
having count(runners.status) = 0
order by model
