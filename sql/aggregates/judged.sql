-- One row per calibrated, settled starter in a batch of stale_sums. Before and after are judged on these same rows.
create or replace temp table judged as
select
    model,
    stale_sums.bins_per_log_odds,
    races.race_no,
    year(calibrated.race_date)::integer as year,
    case
        when win_odds < 3 then 'odds=1-3'
        when win_odds < 10 then 'odds=3-10'
        when win_odds < 30 then 'odds=10-30'
        when win_odds < 100 then 'odds=30-100'
        when win_odds >= 100 then 'odds=100+'
    end as odds_segment,
    races.venue_segment,
    races.surface_segment,
    races.distance_segment,
    races.field_segment,
    p_raw,
    p_win,
    if(p_blend is null, null, p_market) as p_market,
    p_odds_only,
    p_blend,
    if(placed is null, null, p_place) as p_place,
    won,
    placed,
    won::integer / races.n_winners as wins
from calibrated
inner join stale_sums using (model)
inner join staged_races as races using (race_id)
where
    model between $first_model and $last_model and calibrated.race_date >= $first_date
    and year(calibrated.race_date) >= stale_sums.from_year and won is not null and p_win is not null
