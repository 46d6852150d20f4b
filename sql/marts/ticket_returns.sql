-- One row per record. The interval is that of returns, with each ticket counted as its amount over the mean amount.
-- Reads: bankroll_curve, ticket_history.
delete from ticket_returns;

insert into ticket_returns by name
with weighted as (
    select *, amount / avg(amount) over (partition by record) as weight from ticket_history where returned is not null
),

races as (
    select
        record, count(*) as n_tickets, sum(amount) as amount, sum(weight) as weight,
        sum(weighted.weight * returned) as paid, sum(weighted.weight * ev) as promise,
        sum(weighted.weight * odds) as total_odds
    from weighted
    group by record, race_id
),

totals as (
    select
        record,
        sum(n_tickets) as tickets,
        sum(amount) as staked,
        sum(promise) / tickets as promised,
        sum(paid) / tickets as returned,
        sum(total_odds) / tickets as mean_odds,
        sum(weight * weight) as bets_squared,
        sum(paid * paid) as returned_squared,
        sum(weight * paid) as bets_by_returned
    from races
    group by record
),

spreads as (
    select
        *, return_spread(tickets, returned, mean_odds, bets_squared, returned_squared, bets_by_returned, $z) as spread
    from totals
)

select
    record, tickets, staked, promised, returned, worst_drawdown,
    greatest(return_bound(returned, spread, -1), 0) as returned_low,
    return_bound(returned, spread, 1) as returned_high,
    staked * (returned - 1) as profit
from spreads
inner join (select record, max(drawdown) as worst_drawdown from bankroll_curve group by record) using (record);
