-- One row per starter of $model in $market that metrics covers. The numerics bring each race's rows together.
-- Reads: calibrated.
select
    race_date - date '1970-01-01' as day,
    day * (1::bigint << 44) + (hash(race_id) >> 20)::bigint as race,  -- Sorts by day.
    won,
    coalesce(placed, false) as placed,
    p_raw,
    p_win,
    if(p_blend is null, null, p_market) as p_market,
    p_blend,
    if(placed is null, null, p_place) as p_place
from calibrated
where model = $model and market = $market and won is not null and p_win is not null
