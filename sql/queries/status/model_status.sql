-- One row per model: how far its predictions and scores reach, and the open races in which it lacks a starter.
-- Reads: open_races, predictions, races, runners, state_days.
with predicted as (
    select model, max(race_date) as predicted_to
    from predictions
    left join races using (race_id)
    group by model
),

scored as (select model, max(race_date) as scored_to from state_days group by model),

lacking as (
    select model, list(distinct race_id order by race_id) as races_lacking
    from (
        select predicted.model, race_id, runners.horse_no
        from predicted
        cross join open_races
        inner join runners using (race_id)
        where runners.status <> 'scratched'
    )
    anti join (select * from predictions semi join open_races using (race_id)) using (model, race_id, horse_no)
    group by model
)

select model, predicted_to, scored_to, coalesce(races_lacking, []) as races_lacking
from predicted
full join scored using (model)
left join lacking using (model)
order by model
