-- One row per pulled runner.
-- Reads: pulled_finals, pulled_paid, pulled_races, pulled_runners.
create or replace temp table incoming_runners as
select
    race_id,
    horse_no,
    horse_name,
    coalesce(mishap, if(is_settled, 'finished', 'entered')) as status,
    if(is_settled, finish_pos, null) as finish_pos,
    if(has_run, coalesce(runner.win_odds, final.win_odds), null) as win_odds,
    if(has_run, final.place_odds_low, null) as place_odds_low,
    if(has_run, final.place_odds_high, null) as place_odds_high,
    if(is_settled, win_payout, null) as win_payout,
    if(is_settled, place_payout, null) as place_payout
from (
    select *, is_settled and coalesce(mishap, '') <> 'scratched' as has_run
    from pulled_runners
    inner join (
        select race_id, race_id in (select race_id from pulled_runners where finish_pos = 1) as is_settled
        from pulled_races
    ) using (race_id)
) as runner
left join pulled_finals as final using (race_id, horse_no)
left join pulled_paid using (race_id, horse_no)
