-- One row per model, market, year, version, segment and fine bin of $probability.
-- Every published bin is a union of fine ones.
-- Reads: judged_starters, markets, segments, stale_sums.
delete from state_bins using stale_sums
where state_bins.model = stale_sums.model and batch = $batch and probability = $probability and year >= from_year;

insert into state_bins by name
with picked as (
    select columns($probability) as p, if($probability = 'p_place', placed, won)::integer as hit, * from judged_starters
),

scored as not materialized (
    select
        *,
        least(greatest(p, 1e-15), 1 - 1e-15) as safe_p,
        ln(safe_p / (1 - safe_p)) as logit,
        floor(logit * bins_per_log_odds) / bins_per_log_odds as fine,
        floor(logit * 16)::smallint as coarse,
        least(floor(p * $bins + 1e-12), $bins - 1)::smallint as uniform_bin,
        1 as n,
        hit as hits,
        p as total_p,
        (p - hit) * (p - hit) as total_squared_error,
        -ln(if(hit = 1, safe_p, 1 - safe_p)) as total_log_loss
    from picked
    where p is not null
),

sums as (
    select
        model_no, market_no, year, version, uniform_bin, 0 as segment_no, fine as log_odds,
        sum(columns('^(n|hits|total_.*)$'))
    from scored
    group by model_no, market_no, year, version, uniform_bin, fine
    union all
    select
        model_no, market_no, year, version, uniform_bin, coalesce(venue, surface, distance, field, odds_band),
        coarse / 16, sum(columns('^(n|hits|total_.*)$'))
    from scored
    where $by_segment
    group by
        model_no, market_no, year, version, uniform_bin, coarse,
        grouping sets ((venue), (surface), (distance), (field), (odds_band))
)

select
    stale_sums.model, markets.market, $probability as probability, segments.segment,
    sums.* exclude (model_no, market_no, segment_no)
from sums
inner join segments using (segment_no)
inner join markets using (market_no)
inner join stale_sums using (model_no);
