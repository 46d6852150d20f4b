create table bet_returns (
    model varchar not null,
    record varchar not null,
    ev_column varchar not null,
    threshold double not null,
    bets bigint not null,
    hit_rate double not null,
    promised double not null,
    returned double not null,
    returned_low double not null,
    returned_high double not null,
    worst_drawdown double not null,
    market varchar,
    bet_type varchar not null
);

comment on table bet_returns is 'As returns, for every bet type: one row per model, market, bet type, record, EV column and threshold.';
comment on column bet_returns.model is 'As in returns.';
comment on column bet_returns.record is 'As in returns.';
comment on column bet_returns.ev_column is 'As in returns.';
comment on column bet_returns.threshold is 'As in returns.';
comment on column bet_returns.bets is 'As in returns.';
comment on column bet_returns.hit_rate is 'As in returns.';
comment on column bet_returns.promised is 'As in returns.';
comment on column bet_returns.returned is 'As in returns.';
comment on column bet_returns.returned_low is 'As in returns.';
comment on column bet_returns.returned_high is 'As in returns.';
comment on column bet_returns.worst_drawdown is 'As in returns.';
comment on column bet_returns.market is 'As in returns.';
comment on column bet_returns.bet_type is 'win, place, quinella, wide, exacta, trio or trifecta.';
