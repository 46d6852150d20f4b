-- Append each open race whose best bets or tickets differ from its last record. Win and place bets are in
-- forward_record, so they come here only as tickets, or as the race's best bet, which shows that others were withdrawn.
-- Reads: bets, staged_races, ticket_history.
insert into forward_bets by name
with offered as (
    select
        model, race_id, race_date, bet_type, selection, bets.odds, bets.ev, stake, commission,
        coalesce(placed.amount, 0) as amount
    from bets
    semi join (select * from staged_races where closes_at > $now + clock_lead and not has_result) using (race_id)
    left join (select * from ticket_history where record = 'backtest') as placed
        using (model, race_id, race_date, bet_type, selection)
    where race_date >= $now::date
),

published as (
    select * from offered
    qualify
        amount > 0
        or row_number() over (partition by model, race_id order by ev::real desc, bet_type asc, selection asc) = 1
        or bet_type not in ('win', 'place') and ev > 1
        and (stake > 0 or rank() over (partition by model, race_id, bet_type order by ev desc) <= $BEST_BETS_RECORDED)
),

recorded as (
    select * exclude (recorded_at)
    from forward_bets
    where race_date >= $now::date
    qualify recorded_at = max(recorded_at) over (partition by model, race_id)
),

-- A row that is in only one of the two has changed. Rounded, as in forward_record.
changed as (
    select model, race_id
    from (
        select * from published
        union all by name
        select * from recorded
    )
    group by model, race_id, bet_type, selection, odds, ev::real, stake::real, amount
    having count(*) = 1
)

select $now as recorded_at, published.* from published semi join changed using (model, race_id)
