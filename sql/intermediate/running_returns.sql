-- One row per day and span of evidence_days, and kind of bet with an EV above 1 so far: promised against returned.
-- Reads: daily_bet_returns, evidence_days.
create or replace temp table running_returns as
with days as (
    select * replace (if(bet_type = 'place', 'win', bet_type) as bet_type)  -- Place bets share the win verdict.
    from daily_bet_returns
    where model = $model and threshold = 1
),

kinds as (
    select *
    from (
        values
        ('live', 'backtest', 'ev_live'), ('forward', 'forward', 'ev'),
        ('place', 'backtest', 'ev_place'), ('forward place', 'forward', 'ev_place')
    ) as kinds (kind, record, ev_column)
    semi join days using (record, ev_column)  -- Most models have no such bets.
),

sums as (
    select market, bet_type, race_date, span, kind, z, sum(columns('^(bets|total_|returned_)')) over so_far
    from evidence_days
    cross join kinds
    left join days using (market, bet_type, race_date, record, ev_column)
    window so_far as (partition by market, bet_type, version, span, kind order by position range reach preceding)
)

select
    market, bet_type, race_date, span, kind, bets,
    total_promised / bets as promised,
    total_returned / bets as returned,
    return_spread(bets, returned, total_odds / bets, bets_squared, returned_squared, bets_by_returned, z) as spread,
    greatest(return_bound(returned, spread, -1), 0) as returned_low,
    return_bound(returned, spread, 1) as returned_high,
    case
        when returned_low > 1 and bets >= $min_bets then true
        when returned_high < promised then false
    end as bets_borne_out
from sums
where bets > 0
