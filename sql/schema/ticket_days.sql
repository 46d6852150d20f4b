create table ticket_days (
    race_date date not null,
    model varchar not null,
    bankroll double,
    unit double not null
);

comment on table ticket_days is 'One row per race day, with the model whose bets become its tickets.';
comment on column ticket_days.race_date is 'The day of the race.';
comment on column ticket_days.model is 'betting.model or else the one best proven that morning.';
comment on column ticket_days.bankroll is 'betting.bankroll. Without it there are no tickets.';
comment on column ticket_days.unit is 'betting.unit.';
