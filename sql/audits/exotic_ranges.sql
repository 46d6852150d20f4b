-- Exotic bets with an impossible value.
-- Reads: exotic_bets.
select race_id, bet_type, selection, p, ev, stake
from exotic_bets
where
    model = $model and race_date >= $from_date
    and not (p > 0 and p <= 1 and ev_low >= 0 and ev between ev_low and ev_high and isfinite(ev_high) and stake >= 0)
limit 3
