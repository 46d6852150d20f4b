-- One row per model, market, bet type, record, EV column and threshold. Each judged type has its backtest of the
-- calibrated EV above 1, even with no bets. An ev_live that only repeats ev is left out.
-- Reads: bet_returns, bet_verdicts.
with judged as (
    select
        model, market, bet_type, 'backtest' as record, 1 as threshold,
        unnest(if(bet_type = 'place', ['ev_place'], ['ev', 'ev_live'])) as ev_column
    from bet_verdicts
)

select
    model, market, bet_type, record, ev_column, threshold, promised, returned, returned_low, returned_high,
    coalesce(bets, 0) as bets,
    record = 'backtest' and ev_column in ('ev', 'ev_place') as is_main
from bet_returns
full join judged using (model, market, bet_type, record, ev_column, threshold)
qualify
    ev_column <> 'ev_live'
    or round(promised, 9) is distinct from max(round(promised, 9)) filter (where ev_column = 'ev')
        over (partition by model, market, bet_type, record, threshold)
order by
    list_position($bet_types, bet_type),
    list_position(['ev', 'ev_place', 'ev_live', 'ev_model', 'ev_raw'], ev_column),
    record,
    threshold
