-- One row per ticket of the last run on a race that is still open, even if newer inputs now withhold it.
-- Reads: open_races, ticket_history.
select race_id, bet_type, selection, amount
from ticket_history
semi join open_races using (race_id)
where record = 'backtest'
