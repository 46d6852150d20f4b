-- One row per model, with its bins of p_raw as lists. They are NULL until it has calibrated, settled races.
-- Reads: metrics, models, state_bins.
with bins as (
    select model, sum(n)::double as n, sum(hits)::double as hits, sum(total_p) as total_p
    from state_bins
    where probability = 'p_raw' and segment = 'all'
    group by model, floor(log_odds * $bins_per_log_odds)
),

lists as (select model, list(n) as n, list(hits) as hits, list(total_p) as total_p from bins group by model)

select model, models.kind, coalesce(overall.n_races, 0) as n_races, lists.n, lists.hits, lists.total_p
from models
left join lists using (model)
left join (select * from metrics where probability = 'p_raw' and segment = 'all') as overall using (model)
order by model
