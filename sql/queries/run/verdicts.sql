-- One row per model and market: the latest verdict on its present version, if that has had a race day.
-- Reads: daily_verdicts, model_versions.
with latest as (
    select * exclude (race_date, version, allows_place_stake)
    from daily_verdicts
    semi join model_versions using (model, market, version)
    qualify race_date = max(race_date) over (partition by model, market)
)

select
    latest.* exclude (model, market, random_log_loss) replace (
        coalesce(verdict, 'too few races') as verdict,
        coalesce(reason, 'too_few') as reason,
        coalesce(allows_stake, false) as allows_stake,
        coalesce(adds_to_odds, false) as adds_to_odds,
        coalesce(n_races, 0) as n_races,
        coalesce(n_verified, 0) as n_verified,
        coalesce(bets, 0) as bets
    ),
    model,
    market,
    nullif(model_versions.version, date '1970-01-01') as since,
    gain / random_log_loss as delta_r2,
    gain_low / random_log_loss as delta_r2_low,
    gain_high / random_log_loss as delta_r2_high
from model_versions
left join latest using (model, market)
order by model, market
