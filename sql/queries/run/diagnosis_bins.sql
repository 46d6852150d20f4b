-- One row per model and market, with the bins of its present version's p_raw as lists; NULL until it has judged races.
-- Reads: model_versions, models, state_bins, state_races.
with bins as (
    select model, market, sum(n)::double as n, sum(hits)::double as hits, sum(total_p) as total_p
    from state_bins
    semi join model_versions using (model, market, version)
    where probability = 'p_raw' and segment = 'all'
    group by model, market, floor(log_odds * $bins_per_log_odds)
),

lists as (select model, market, list(n) as n, list(hits) as hits, list(total_p) as total_p from bins group by all),

judged as (
    select model, market, sum(n_races) as n_races
    from state_races
    semi join model_versions using (model, market, version)
    where probability = 'p_raw' and segment = 'all'
    group by model, market
)

select
    model, market, models.kind, models.is_reversed, coalesce(judged.n_races, 0) as n_races,
    lists.n, lists.hits, lists.total_p
from models
left join lists using (model, market)
left join judged using (model, market)
order by model, market
