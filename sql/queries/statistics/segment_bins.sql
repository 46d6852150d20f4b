-- One row per segment of $model in $market, with its bins of p_win as lists.
-- Reads: state_bins.
with bins as (
    select
        if(segment = 'all', 'year=' || year, segment) as slice,
        sum(n)::double as n,
        sum(hits)::double as hits,
        sum(total_p) as total_p
    from state_bins
    where model = $model and market = $market and probability = 'p_win'
    group by slice, floor(log_odds * $bins_per_log_odds)
)

select slice as segment, list(n) as n, list(hits) as hits, list(total_p) as total_p
from bins
group by slice
order by slice
