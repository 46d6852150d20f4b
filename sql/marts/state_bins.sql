-- One row per model, market, year, version, probability, segment and fine bin of a batch.
-- Every published bin is a union of fine ones.
-- Reads: judged_probabilities, segments, stale_sums, sum_series.
delete from state_bins using stale_sums
where state_bins.model = stale_sums.model and batch = $batch and year >= from_year;

insert into state_bins by name
with scored as (
    select
        *,
        least(greatest(p, 1e-15), 1 - 1e-15) as safe_p,
        ln(safe_p / (1 - safe_p)) as logit,
        series::bigint * $bins + least(floor(p * $bins + 1e-12), $bins - 1)::integer as cell
    from judged_probabilities
),

terms as materialized (
    select
        cell, is_by_segment, venue, surface, distance, field, odds_band,
        floor(logit * bins_per_log_odds) / bins_per_log_odds as fine,
        cell * 2048 + 1024 + floor(logit * 16)::integer as coarse_cell,
        hit::double as hits,
        p as total_p,
        (p - hits) * (p - hits) as total_squared_error,
        -ln(if(hit, safe_p, 1 - safe_p)) as total_log_loss
    from scored
),

sums as (
    select cell, 0 as segment_no, fine as log_odds, count(*) as n, sum(columns('^(hits|total_.*)$'))
    from terms
    group by cell, fine
    union all
    select
        coarse_cell // 2048, coalesce(venue, surface, distance, field, odds_band), (coarse_cell % 2048 - 1024) / 16,
        count(*), sum(columns('^(hits|total_.*)$'))
    from terms
    where is_by_segment
    group by coarse_cell, grouping sets ((venue), (surface), (distance), (field), (odds_band))
)

select
    model, market, year, version, probability, segment, cell % $bins as uniform_bin, sums.* exclude (cell, segment_no)
from sums
inner join segments using (segment_no)
inner join sum_series on series = cell // $bins;
