-- One row per market, bet type and race day of $model, with that morning's verdict: the previous day's, unless the
-- model has changed.
-- Reads: daily_verdicts.
create or replace temp table morning_verdicts as
with mornings as (
    select
        market, bet_type, race_date,
        lag(verdict, 1, 'too few races') over earlier as verdict,
        lag(allows_stake, 1, false) over earlier as allows_stake,
        lag(allows_place_stake, 1, false) over earlier as allows_place_stake
    from daily_verdicts
    where model = $model
    window earlier as (partition by market, bet_type, version order by race_date)
)

select * exclude (allows_place_stake) from mornings
union all
select market, 'place', race_date, verdict, allows_place_stake from mornings where bet_type = 'win'
