-- One row per model, market, record, EV column and race day: the running profit of a bet of 1 on each EV above 1.
-- Reads: daily_returns.
select
    model,
    market,
    record,
    ev_column,
    race_date,
    sum(total_promised - bets) over strategy as promised,
    sum(total_returned - bets) over strategy as returned
from daily_returns
where threshold = 1 and ev_column in ('ev', 'ev_model')
window strategy as (partition by model, market, record, ev_column order by race_date)
order by model, race_date
