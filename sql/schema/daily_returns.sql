create table daily_returns (
    model varchar not null,
    record varchar not null,
    ev_column varchar not null,
    threshold double not null,
    race_date date not null,
    bets bigint not null,
    hits bigint not null,
    total_promised double not null,
    total_returned double not null,
    total_odds double not null,
    bets_squared double not null,
    returned_squared double not null,
    bets_by_returned double not null,
    market varchar
);

comment on table daily_returns is 'One row per model, market, record, EV column, threshold and race day, for bets of 1 on every horse above the threshold.';
comment on column daily_returns.model is 'The model''s name.';
comment on column daily_returns.record is 'backtest: from calibrated. forward: from what was published before post time.';
comment on column daily_returns.ev_column is 'ev_raw, ev_model, ev, ev_live (backtest only) or ev_place.';
comment on column daily_returns.threshold is 'Bets are on horses whose EV is above this.';
comment on column daily_returns.race_date is 'The race day.';
comment on column daily_returns.bets is 'The number of bets.';
comment on column daily_returns.hits is 'How many of them were paid.';
comment on column daily_returns.total_promised is 'The sum of their EV.';
comment on column daily_returns.total_returned is 'The sum of their returns.';
comment on column daily_returns.total_odds is 'The sum of the odds that their EV implies.';
comment on column daily_returns.bets_squared is 'The sum over races of bets squared, for the interval in returns.';
comment on column daily_returns.returned_squared is 'The sum over races of the return squared.';
comment on column daily_returns.bets_by_returned is 'The sum over races of bets times return.';
comment on column daily_returns.market is 'As in calibrated.';
