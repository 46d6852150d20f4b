-- One row per starter that a model has just been scored on. An offer is the live EV of a bet worth a stake.
-- Reads: new_rows, staged_starters.
create or replace temp view scored_starters as
select
    new_rows.*,
    starters.starter_no,
    starters.race_id,
    starters.race_date,
    starters.market,
    starters.seen_odds as win_odds,
    case when starters.seen_odds is null then null when starters.odds_age is null then 'final' else 'pre_race' end
        as odds_basis,
    starters.seen_at as odds_observed_at,
    new_rows.p_raw * starters.seen_odds as ev_raw,
    new_rows.p_win * starters.seen_odds as ev_model,
    starters.place_low as place_odds,
    starters.won,
    net_return(starters.win_return, new_rows.commission) as win_return,
    starters.placed,
    net_return(starters.place_return, new_rows.commission) as place_return
from new_rows
inner join staged_starters as starters using (race_no, horse_no)
