-- One row per model. The blend is held against the odds with their bias corrected, which any model gets for free.
delete from verdicts;

insert into verdicts by name
with gains as (
    select
        model,
        sum(n_races) as n,
        sum(gain) / n as mean_gain,
        1.96 * sqrt(greatest(sum(gain_squared) / n - mean_gain ** 2, 0) / n) as margin,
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
        -- Adding zero drops the sign of a gain that is only rounding noise.
        format(
            '(gain {:.4f}, {:.4f} to {:.4f}).', round(gain, 4) + 0.0, round(gain_low, 4) + 0.0, round(gain_high, 4) + 0.0
        ) as gain_text,
        gain / random_loss as delta_r2,
        gain_low / random_loss as delta_r2_low,
        gain_high / random_loss as delta_r2_high,
        n_races >= $min_races and gain_low > 0 and gain >= 0.0005 as adds_to_odds,
        coalesce(placed_bets.bets, 0) as bets,
        promised,
        returned,
        returned_low,
        returned_high,
        returned_low > 1 and placed_bets.bets >= $min_bets as is_profitable,
        case when is_profitable then true when returned_high < promised then false end as bets_borne_out
    from models
    left join gains using (model)
    left join (from returns where record = 'backtest' and ev_column = 'ev' and threshold = 1) as placed_bets
        using (model)
)

select
    * exclude (is_profitable, gain_text),
    case
        when n_races < $min_races then 'too few races'
        when adds_to_odds and is_profitable then 'edge'
        when adds_to_odds and bets > 0 and bets_borne_out is null then 'unproven'
        else 'no edge'
    end as verdict,
    case
        when n_races < $min_races
            then format('Only {} settled races have an ev; a verdict needs {}.', n_races, $min_races)
        when adds_to_odds then 'It adds to the odds ' || gain_text
        else 'It adds nothing clear to the odds ' || gain_text
    end || case
        when n_races < $min_races then ''
        when bets = 0 then ' No horse had ev > 1.'
        else format(
            ' Its {} bets with ev > 1 promised {:.2f} and returned {:.2f} ({:.2f} to {:.2f}): {}.',
            bets, promised, returned, returned_low, returned_high,
            case
                when is_profitable then 'a clear profit'
                when not bets_borne_out then 'short of the promise'
                else 'no clear profit'
            end
        )
    end as explanation
from evidence
order by model
