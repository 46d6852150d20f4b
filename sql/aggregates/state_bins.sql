-- One row per model, year, segment and fine bin of $probability. Every published bin is a union of fine ones.
insert into state_bins by name
with picked as (
    select columns($probability) as p, if($probability = 'p_place', placed, won) as hit, * from judged
),

scored as not materialized (
    select
        *,
        least(greatest(p, 1e-15), 1 - 1e-15) as safe_p,
        ln(safe_p / (1 - safe_p)) as logit,
        least(floor(p * $bins + 1e-12), $bins - 1)::integer as uniform_bin,
        (p - hit::integer) * (p - hit::integer) as squared_error,
        -ln(if(hit, safe_p, 1 - safe_p)) as log_loss
    from picked
    where p is not null
),

sliced as (
    select 'all' as segment, floor(logit * bins_per_log_odds) / bins_per_log_odds as log_odds, * from scored
    union all
    select
        unnest([venue_segment, surface_segment, distance_segment, field_segment, odds_segment]),
        floor(logit * 16) / 16,
        *
    from scored
    where $by_segment
)

select
    model,
    $probability as probability,
    year,
    segment,
    log_odds,
    uniform_bin,
    count(*) as n,
    sum(hit::integer) as hits,
    sum(p) as total_p,
    sum(squared_error) as total_squared_error,
    sum(log_loss) as total_log_loss
from sliced
where segment is not null
group by model, year, segment, log_odds, uniform_bin
