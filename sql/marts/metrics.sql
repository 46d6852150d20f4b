-- One row per model, market, probability and segment.
-- A new metric is a sum in state_bins or state_races, and a line here.
-- Reads: reliability, stale_bins, stale_sums, state_races.
delete from metrics using stale_sums where metrics.model = stale_sums.model and is_stale(segment, from_year);

insert into metrics by name
with ranked as (
    select *, sum(n - hits) over upward - (n - hits) / 2 as losers_below
    from stale_bins
    window upward as (
        partition by model, market, probability, segment order by log_odds, uniform_bin rows unbounded preceding
    )
),

by_horse as (
    select
        model,
        market,
        probability,
        segment,
        sum(n) as n_rows,
        sum(total_squared_error) / sum(n) as brier,
        sum(total_log_loss) / sum(n) as log_loss,
        sum(hits * losers_below) / nullif(sum(hits) * sum(n - hits), 0) as auc
    from ranked
    group by model, market, probability, segment
),

by_bin as (
    select model, market, probability, segment, sum(count * abs(mean_pred - actual_rate)) / sum(count) as ece
    from reliability
    where binning = 'uniform'
    group by model, market, probability, segment
),

race_sums as (
    select * from state_races
    union all
    select * replace ('year=' || year as segment) from state_races where segment = 'all'
),

by_race as (
    select
        model,
        market,
        probability,
        segment,
        sum(n_races) as n_races,
        if(probability = 'p_place', null, sum(winner_log_loss) / nullif(sum(wins), 0)) as winner_log_loss,
        if(probability = 'p_place', null, sum(top_pick_hits) / nullif(sum(top_picks), 0)) as top_pick_hit_rate
    from race_sums
    group by model, market, probability, segment
)

select *
from by_horse
inner join by_bin using (model, market, probability, segment)
inner join by_race using (model, market, probability, segment)
order by model, market, segment, probability;
