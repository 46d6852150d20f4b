-- One row: the earliest start, by calib's clock, among the races that entered the forward record at $now.
-- Reads: forward_bets, forward_record, staged_races.
select min(closes_at - clock_lead) as post_time
from staged_races
semi join (
    select race_id from forward_record where recorded_at = $now
    union all
    select race_id from forward_bets where recorded_at = $now
) using (race_id)
