-- One row per starter from $from_date that $model predicted.
-- The latest prediction made before the race wins, then one with no time, then the latest made afterwards.
-- Reads: predictions, staged_races, staged_starters.
select
    starters.starter_no,
    arg_max(
        predictions.value,
        case
            when predictions.predicted_at is null then 0
            when predictions.predicted_at <= races.starts_at then epoch_us(predictions.predicted_at) + (1::bigint << 60)
            else epoch_us(predictions.predicted_at) - (1::bigint << 60)
        end
    ) as value
from predictions
inner join staged_starters as starters using (race_id, horse_no)
inner join staged_races as races using (race_no)
where predictions.model = $model and starters.race_date >= $from_date
group by starters.starter_no
