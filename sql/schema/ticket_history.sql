create table ticket_history (
    record varchar not null,
    model varchar not null,
    race_id varchar not null,
    race_date date not null,
    bet_type varchar not null,
    selection varchar not null,
    amount double not null,
    odds double,
    ev double not null,
    returned double
);

comment on table ticket_history is 'One row per record and ticket, past or upcoming.';
comment on column ticket_history.record is 'backtest: by the present numbers. forward: what was last published before post time.';
comment on column ticket_history.model is 'The model''s name.';
comment on column ticket_history.race_id is 'As in races.';
comment on column ticket_history.race_date is 'The day of the race.';
comment on column ticket_history.bet_type is 'win, place, quinella, wide, exacta, trio or trifecta.';
comment on column ticket_history.selection is 'The horses, as 7 or 3-7-12: in finishing order for exacta and trifecta, otherwise ascending.';
comment on column ticket_history.amount is 'What to bet: the stake times the bankroll, rounded down to whole units.';
comment on column ticket_history.odds is 'As in bets.';
comment on column ticket_history.ev is 'As in bets.';
comment on column ticket_history.returned is 'What each 1 of it returned. NULL while upcoming or if unknown.';
