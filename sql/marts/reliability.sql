-- One row per model, market, probability, binning, segment and bin.
-- Reads: stale_bins, stale_sums.
delete from reliability using stale_sums where reliability.model = stale_sums.model and is_stale(segment, from_year);

insert into reliability by name
with finest as (
    select
        model, market, probability, segment, uniform_bin,
        least(greatest(floor(log_odds * 2) + 15, 0), 19)::integer as log_odds_bin,  -- Edges at -7, -6.5, ..., 2.
        sum(n) as n, sum(hits) as hits, sum(total_p) as total_p
    from stale_bins
    group by all
),

binned as (
    select
        model,
        market,
        probability,
        segment,
        if(uniform_bin is null, 'log_odds', 'uniform') as binning,
        coalesce(uniform_bin, log_odds_bin) as bin,
        sum(n) as count,
        sum(total_p) / sum(n) as mean_pred,
        sum(hits) / sum(n) as actual_rate
    from finest
    group by model, market, probability, segment, grouping sets ((uniform_bin), (log_odds_bin))
),

wilson as (
    select
        *,
        (count * actual_rate + $z ** 2 / 2) / (count + $z ** 2) as center,
        $z * sqrt(count * actual_rate * (1 - actual_rate) + $z ** 2 / 4) / (count + $z ** 2) as margin
    from binned
)

select
    * exclude (center, margin),
    case when binning = 'uniform' then bin / $bins when bin = 0 then 0 else 1 / (1 + exp((15 - bin) / 2)) end
        as bin_low,
    case when binning = 'uniform' then (bin + 1) / $bins when bin = 19 then 1 else 1 / (1 + exp((14 - bin) / 2)) end
        as bin_high,
    greatest(least(center - margin, actual_rate), 0) as ci_low,
    least(greatest(center + margin, actual_rate), 1) as ci_high
from wilson
order by model, market, probability, segment, binning, bin;
