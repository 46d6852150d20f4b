-- Every bet with a stake, in the order of the races, then the best of the others up to $limit in all.
select *, count(*) over () as n_bets
from upcoming_bets
qualify stake > 0 or row_number() over (order by stake > 0 desc, ev desc, model, race_id, horse_no) <= $limit
order by stake > 0 desc, race_date, post_time, race_id, horse_no, model
