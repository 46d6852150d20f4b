-- One row per ticket: by the present stakes, and as last published before each race.
-- Tickets that have gone off count toward the day's limit, whichever model or bankroll they came from.
-- Reads: bets, staged_forward_bets, staged_races, staged_spent, ticket_days.
delete from ticket_history;

insert into ticket_history by name
with rounded as (
    select
        model, race_id, race_date, bet_type, selection, odds, ev, returned, bankroll,
        floor(stake * bankroll / unit + 1e-9) * unit as amount
    from (select * from bets where stake > 0)
    inner join ticket_days using (model, race_date)
),

card as (
    select
        race_id, race_no, post_time,
        not has_result and coalesce(post_time > $now + clock_lead, race_date >= $now::date) as is_open
    from staged_races
),

-- A race with no post time has no record from its own day, so its published stakes stand in.
placed as (
    select model, race_id, race_date, max(amount) as amount
    from (
        select model, race_id, race_date, sum(amount) as amount from staged_forward_bets group by all
        union all
        select model, race_id, race_date, amount * $bankroll
        from staged_spent
        semi join (select * from card where post_time is null) using (race_id)
        where is_followed
    )
    group by all
),

gone as (
    select race_date, sum(amount) as spent
    from placed
    inner join card using (race_id)
    inner join ticket_days using (race_date)
    where not is_open or placed.model <> ticket_days.model
    group by race_date
)

select 'backtest' as record, rounded.* exclude (bankroll)
from rounded
inner join card using (race_id)
left join gone using (race_date)
where amount > 0
qualify
    not is_open
    or coalesce(spent, 0)
    + sum(amount) over (partition by race_date, is_open order by race_no, bet_type, selection)
    <= $max_daily_share * bankroll + 1e-6
union all by name
select 'forward' as record, model, race_id, race_date, bet_type, selection, amount, odds, ev, returned
from settled('staged_forward_bets')
where amount > 0;
