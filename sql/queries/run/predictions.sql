-- One row per starter from $from_date that $model predicted: the value that counts, and whether it is verified.
-- The newest from before the post counts, then one with no time, then the latest made afterwards. One with no time is
-- the newest if it came before the post, or before the result, and after every timed one.
-- Reads: predictions, staged_starters.
with own as (
    select
        starters.starter_no,
        predictions.value,
        predictions.predicted_at,
        predictions.received_at,
        least(predictions.predicted_at, predictions.received_at + starters.clock_lead) as known_at,
        known_at <= starters.starts_at as is_early,
        -- With no post time, only an earlier day is surely before the race.
        not starters.has_result or coalesce(known_at <= starters.closes_at, false) as is_verified,
        is_early or (not starters.has_result and received_at is not null) as is_in_time
    from predictions
    inner join staged_starters as starters using (race_id, horse_no)
    where predictions.model = $model and starters.race_date >= $from_date
),

timed as (
    select starter_no, max(received_at) as last_received_at
    from own
    where predicted_at is not null and is_early
    group by starter_no
),

ranked as (
    select
        *,
        case
            when predicted_at is not null then epoch_us(predicted_at) + if(is_early, 1, -1) * (1::bigint << 60)
            when is_in_time and coalesce(received_at > last_received_at, true) then 1::bigint << 62
            else 0
        end as precedence
    from own
    left join timed using (starter_no)
)

select starter_no, arg_max(value, precedence) as value, arg_max(is_verified, precedence) as is_verified
from ranked
group by starter_no
