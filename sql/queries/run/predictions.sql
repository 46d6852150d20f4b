-- One row per starter from $from_date that $model predicted: the value that counts, and whether it is verified.
-- The newest from before the post counts, then one with no time, then the latest made afterwards. One with no time is
-- the newest if it came before the post, or before the result, and after every timed one.
-- Reads: predictions, staged_races, staged_starters.
with own as (
    select
        starters.starter_no,
        predictions.value,
        predictions.predicted_at,
        predictions.received_at,
        least(predictions.predicted_at, predictions.received_at + races.clock_lead) as known_at,
        known_at <= races.starts_at as is_early,
        -- With no post time, only an earlier day is surely before the race.
        not races.has_result or coalesce(known_at <= races.closes_at, false) as is_verified,
        is_early or (not races.has_result and received_at is not null) as is_in_time,
        epoch_us(predicted_at) + (is_early::bigint << 60) as precedence
    from predictions
    inner join staged_races as races using (race_id)
    inner join staged_starters as starters using (race_no, horse_no)
    where predictions.model = $model and races.race_date >= $from_date
),

timed as (
    select
        starter_no,
        arg_max(value, precedence) as timed_value,
        arg_max(is_verified, precedence) as is_timed_verified,
        bool_or(is_early) as has_early,
        max(received_at) filter (where is_early) as last_received_at
    from own
    where predicted_at is not null
    group by starter_no
),

rivals as (
    select
        *,
        value is not null
        and (has_early is not true or is_in_time and coalesce(received_at > last_received_at, true)) as is_untimed_best
    from (select * from own where predicted_at is null)
    full join timed using (starter_no)
)

select
    starter_no,
    if(is_untimed_best, value, timed_value) as value,
    if(is_untimed_best, is_verified, is_timed_verified) as is_verified
from rivals
