-- One row per model with predictions, however they came in.
-- Reads: predictions, races, runners.
select
    model,
    count(*) as n_rows,
    count(runners.status) as n_matched,
    count(distinct race_id) as n_races,
    min(races.race_date) as first_day,
    max(races.race_date) as last_day,
    max(race_id) as example
from predictions
left join races using (race_id)
left join runners using (race_id, horse_no)
group by model
order by model
