-- One row per model, market, bet type, record, EV column and threshold.
-- Reads: daily_bet_returns, stale_sums.
delete from bet_returns where model in (select model from stale_sums);

insert into bet_returns by name
with profits as (
    select *, sum(total_returned - bets) over strategy as profit
    from daily_bet_returns
    semi join stale_sums using (model)
    window strategy as (partition by model, market, bet_type, record, ev_column, threshold order by race_date)
),

drawdowns as (
    select *, greatest(max(profit) over strategy, 0) - profit as drawdown
    from profits
    window strategy as (partition by model, market, bet_type, record, ev_column, threshold order by race_date)
),

totals as (
    select
        model, market, bet_type, record, ev_column, threshold,
        sum(bets) as n,
        sum(hits) / n as hit_rate,
        sum(total_promised) / n as promised,
        sum(total_returned) / n as returned,
        max(drawdown) as worst_drawdown,
        sum(total_odds) / n as mean_odds,
        sum(columns('^(bets|returned)_'))
    from drawdowns
    group by model, market, bet_type, record, ev_column, threshold
),

spreads as (
    select *, return_spread(n, returned, mean_odds, bets_squared, returned_squared, bets_by_returned, $z) as spread
    from totals
)

select
    model, market, bet_type, record, ev_column, threshold,
    n as bets, hit_rate, promised, returned, worst_drawdown,
    greatest(return_bound(returned, spread, -1), 0) as returned_low,
    return_bound(returned, spread, 1) as returned_high
from spreads
order by model, market, bet_type, record, ev_column, threshold;
