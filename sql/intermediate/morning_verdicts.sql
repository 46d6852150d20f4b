-- One row per market and race day of $model, with that morning's verdict: the previous day's, unless the model changed.
-- Reads: daily_verdicts.
create or replace temp table morning_verdicts as
select
    market,
    race_date,
    lag(verdict, 1, 'too few races') over earlier as verdict,
    lag(allows_stake, 1, false) over earlier as allows_stake,
    lag(allows_place_stake, 1, false) over earlier as allows_place_stake
from daily_verdicts
where model = $model
window earlier as (partition by market, version order by race_date)
