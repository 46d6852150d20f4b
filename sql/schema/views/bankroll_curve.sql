-- One row per record and day with a settled ticket.
-- Reads: ticket_days, ticket_history.
create or replace view bankroll_curve as
with days as (
    select record, race_date, sum(amount) as staked, sum(amount * returned) as paid
    from ticket_history
    where returned is not null
    group by record, race_date
),

profits as (select *, sum(paid - staked) over (partition by record order by race_date) as profit from days)

select
    record,
    race_date,
    staked,
    paid,
    (select max(ticket_days.bankroll) from ticket_days) + profit as bankroll,
    greatest(max(profit) over (partition by record order by race_date), 0) - profit as drawdown
from profits
order by record, race_date;

comment on view bankroll_curve is 'One row per record and day with a settled ticket. Stakes are of a fixed bankroll, and do not compound.';
comment on column bankroll_curve.record is 'backtest: by the present numbers. forward: what was last published before post time.';
comment on column bankroll_curve.race_date is 'The day of the race.';
comment on column bankroll_curve.staked is 'The day''s amounts.';
comment on column bankroll_curve.paid is 'What they returned.';
comment on column bankroll_curve.bankroll is 'betting.bankroll plus the profit so far.';
comment on column bankroll_curve.drawdown is 'How far that is below its highest so far.';
