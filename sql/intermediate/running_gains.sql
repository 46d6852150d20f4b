-- One row per day and span of evidence_days, for the verified races and for all as claimed: the mean gain so far.
-- Reads: evidence_days, race_gains.
create or replace temp table running_gains as
with races as (
    select 'verified' as track, market, bet_type, race_date, gain, random_log_loss, is_at_final_odds
    from race_gains
    where model = $model and is_verified
    union all
    select 'claimed', market, bet_type, race_date, claimed_gain, random_log_loss, is_at_final_odds
    from race_gains
    where model = $model
),

days as (
    select
        track, market, bet_type, race_date,
        count(*) as n, sum(gain) as total, sum(gain * gain) as squares, sum(random_log_loss) as random,
        count(*) filter (where is_at_final_odds) as n_final
    from races
    group by track, market, bet_type, race_date
),

sums as (
    select
        market, bet_type, race_date, version, span, track, n_tried, z,
        coalesce(sum(columns('^(n|n_final|total|squares|random)$')) over so_far, 0)
    from evidence_days
    cross join (values ('verified'), ('claimed')) as tracks (track)
    left join days using (market, bet_type, race_date, track)
    window so_far as (partition by market, bet_type, version, span, track order by position range reach preceding)
)

select
    market, bet_type, race_date, version, span, track,
    n as n_races,
    n_final,
    total / nullif(n, 0) as gain,
    z * sqrt(greatest(squares / n - gain ** 2, 0) / nullif(n, 0)) as margin,
    gain - margin as gain_low,
    gain + margin as gain_high,
    random / nullif(n, 0) as random_log_loss,
    coalesce(n >= $min_races and gain_low > 0 and gain >= $min_gain and total > $proof_of_edge + ln(n_tried), false)
        as adds_to_odds
from sums
