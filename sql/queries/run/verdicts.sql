-- One row per model, market and bet type: the latest verdict on its present version, if that has had a race day.
-- Place bets follow the win verdict, unless they have fallen short of their own promise. An exotic type hears only
-- verified races, so it is unverified when win bets are.
-- Reads: bet_returns, daily_verdicts, model_versions.
with latest as (
    select * exclude (race_date, version)
    from daily_verdicts
    semi join model_versions using (model, market, version)
    qualify race_date = max(race_date) over (partition by model, market, bet_type)
),

placed as (
    select
        model, market, bet_type, bets, promised, returned, returned_low, returned_high
    from bet_returns
    where bet_type = 'place' and record = 'backtest' and threshold = 1
),

by_type as (
    select
        latest.* replace (
            if(is_unheard, 'unverified', verdict) as verdict, if(is_unheard, 'unverified', reason) as reason
        )
    from (
        select
            *,
            reason = 'adds_nothing' and n_verified < n_races
            and bool_or(verdict = 'unverified') over (partition by model, market) as is_unheard
        from latest
    ) as latest
    union all by name
    select
        latest.* exclude (bet_type, bets, promised, returned, returned_low, returned_high, bets_borne_out) replace (
            if(allows_stake and not allows_place_stake, 'no edge', verdict) as verdict,
            if(allows_stake and not allows_place_stake, 'short', reason) as reason,
            allows_place_stake as allows_stake
        ),
        placed.* exclude (model, market)
    from latest
    inner join placed using (model, market)
    where latest.bet_type = 'win'
)

select
    by_type.* exclude (model, market, random_log_loss, allows_place_stake, is_unheard) replace (
        coalesce(bet_type, 'win') as bet_type,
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
left join by_type using (model, market)
order by model, market, bet_type
