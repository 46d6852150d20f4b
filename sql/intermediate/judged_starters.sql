-- One row per calibrated, settled starter in a batch of stale_sums. Before and after are judged on these same rows.
-- Reads: calibrated, race_segments, sum_groups.
create or replace temp table judged_starters as
with judged_races as (
    select model, group_no, bins_per_log_odds, race_segments.*
    from (select *, unnest(days) as race_date from sum_groups where batch = $batch) as by_day
    inner join race_segments using (market, race_date)
)

select
    judged_races.* exclude (model, market, race_id, race_date, n_winners),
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
    won::integer / n_winners as wins
from calibrated
inner join judged_races using (model, race_id)
where
    model between $first_model and $last_model and calibrated.race_date >= $first_date
    and won is not null and p_win is not null
