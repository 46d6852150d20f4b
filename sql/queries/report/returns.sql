-- One row per model, market, bet type, record, EV column and threshold. Each judged type has a main row, even with no
-- bets: its backtest of the calibrated EV above 1. An ev_live that only repeats ev is left out.
-- Reads: bet_returns, bet_verdicts.
with main as (
    select
        model, market, bet_type,
        'backtest' as record, if(bet_type = 'place', 'ev_place', 'ev') as ev_column, 1 as threshold, true as is_main
    from bet_verdicts
)

select
    model, market, bet_type, record, ev_column, threshold, promised, returned, returned_low, returned_high,
    coalesce(bets, 0) as bets,
    coalesce(is_main, false) as is_main
from bet_returns
full join main using (model, market, bet_type, record, ev_column, threshold)
qualify
    ev_column <> 'ev_live'
    or round(promised, 9) is distinct from max(round(promised, 9)) filter (where ev_column = 'ev')
        over (partition by model, market, bet_type, record, threshold)
order by
    list_position($bet_types, bet_type),
    list_position(['ev', 'ev_place', 'ev_live', 'ev_model', 'ev_raw'], ev_column),
    record,
    threshold
