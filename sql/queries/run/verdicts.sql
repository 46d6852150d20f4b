-- One row per model. The blend is held against the odds with their bias corrected, which any model gets for free.
-- Reads: models, returns, state_races.
with gains as (
    select
        model,
        sum(n_races) as n,
        sum(gain) / n as mean_gain,
        $z * sqrt(greatest(sum(gain_squared) / n - mean_gain ** 2, 0) / n) as margin,
        sum(random_log_loss) / n as random_loss
    from state_races
    where probability = 'p_blend' and segment = 'all'
    group by model
),

evidence as (
    select
        model,
        coalesce(n, 0) as n_races,
        mean_gain as gain,
        mean_gain - margin as gain_low,
        mean_gain + margin as gain_high,
        gain / random_loss as delta_r2,
        gain_low / random_loss as delta_r2_low,
        gain_high / random_loss as delta_r2_high,
        n_races >= $min_races and gain_low > 0 and gain >= $min_gain as adds_to_odds,
        coalesce(placed_bets.bets, 0) as bets,
        promised,
        returned,
        returned_low,
        returned_high,
        returned_low > 1 and placed_bets.bets >= $min_bets as is_profitable,
        case when is_profitable then true when returned_high < promised then false end as bets_borne_out
    from models
    left join gains using (model)
    left join (select * from returns where record = 'backtest' and ev_column = 'ev' and threshold = 1) as placed_bets
        using (model)
)

select
    * exclude (is_profitable),
    case
        when n_races < $min_races then 'too few races'
        when adds_to_odds and is_profitable then 'edge'
        when adds_to_odds and bets > 0 and bets_borne_out is null then 'unproven'
        else 'no edge'
    end as verdict
from evidence
order by model
