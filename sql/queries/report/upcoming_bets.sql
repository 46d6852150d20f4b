-- Every bet with a stake, in the order of the races, then the best of the others up to $n_shown in all.
-- Reads: upcoming_bets.
select *, count(*) over () as n_bets
from upcoming_bets
qualify stake > 0
    or row_number() over (order by stake > 0 desc, ev desc, model asc, race_id asc, horse_no asc) <= $n_shown
order by stake > 0 desc, race_date, post_time asc, race_id asc, horse_no asc, model asc
