-- One row per starter that a model has just been scored on. An offer is the live EV of a bet worth a stake.
-- Reads: new_rows.
create or replace temp view scored_starters as
select
    * exclude (odds_age) replace (
        won::boolean as won,
        placed::boolean as placed,
        net_return(win_return, commission) as win_return,
        net_return(place_return, commission) as place_return
    ),
    case when win_odds is null then null when odds_age is null then 'final' else 'pre_race' end as odds_basis,
    p_raw * win_odds as ev_raw,
    p_win * win_odds as ev_model
from new_rows
