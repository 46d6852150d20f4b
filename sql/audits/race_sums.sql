-- Races whose probabilities do not add up. A partly predicted race must stay below the full sum.
-- Reads: calibrated, staged_starters.
with sums as (
    select
        race_id,
        count(*) as n_predicted,
        if($sums_to_one, sum(p_win), null) as win_sum,
        sum(p_blend) as blend_sum,
        sum(p_place) as place_sum
    from calibrated
    where model = $model and race_date >= $from_date
    group by race_id
),

fields as (select race_id, count(*) as n_starters, min(places) as places from staged_starters group by race_id)

select race_id, win_sum, blend_sum, place_sum
from sums
inner join fields using (race_id)
where if(
        n_predicted = n_starters,
        abs(win_sum - 1) > 1e-9 or abs(blend_sum - 1) > 1e-9 or abs(place_sum - places) > 1e-4,
        win_sum >= 1 or blend_sum >= 1 or place_sum >= places
    )
limit 3
