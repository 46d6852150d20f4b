-- One row per calibrated, settled starter in a batch of stale_sums. Before and after are judged on these same rows.
-- Reads: calibrated, race_segments, staged_races, stale_sums, state_days.
create or replace temp table judged_starters as
select
    stale_sums.model_no,
    stale_sums.bins_per_log_odds,
    year(calibrated.race_date)::smallint as year,
    state_days.version,
    race_segments.*,
    case
        when win_odds < 3 then 1 when win_odds < 10 then 2 when win_odds < 30 then 3 when win_odds < 100 then 4
        when win_odds >= 100 then 5
    end::smallint as odds_band,
    p_raw,
    p_win,
    if(p_blend is null, null, p_market) as p_market,
    p_blend,
    if(placed is null, null, p_place) as p_place,
    won,
    placed,
    won::integer / races.n_winners as wins
from calibrated
inner join stale_sums using (model)
inner join state_days using (model, market, race_date)
inner join staged_races as races using (race_id)
inner join race_segments using (race_no)
where
    model between $first_model and $last_model and calibrated.race_date >= $first_date
    and year(calibrated.race_date) >= stale_sums.from_year and won is not null and p_win is not null
