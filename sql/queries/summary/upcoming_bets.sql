-- Every win and place bet with a stake, in the order of the races, then the best of the others up to $n_shown in all.
-- Reads: upcoming_bets, upcoming_place_bets.
with offered as (
    select 'win' as bet_type, * from upcoming_bets
    union all by name
    select 'place' as bet_type, * from upcoming_place_bets
)

select *, count(*) over () as n_bets, count(*) filter (where stake > 0) over () as n_staked
from offered
qualify
    stake > 0
    or row_number() over (order by stake > 0 desc, ev desc, model asc, race_id asc, horse_no asc) <= $n_shown
order by stake > 0 desc, race_date asc, post_time asc, race_id asc, horse_no asc, model asc, bet_type desc
