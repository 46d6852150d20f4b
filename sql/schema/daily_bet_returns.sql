create table daily_bet_returns (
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
    market varchar,
    bet_type varchar not null
);

comment on table daily_bet_returns is 'As daily_returns, for every bet type. Exotic types have only thresholds from 1 up.';
comment on column daily_bet_returns.model is 'As in daily_returns.';
comment on column daily_bet_returns.record is 'As in daily_returns.';
comment on column daily_bet_returns.ev_column is 'As in daily_returns.';
comment on column daily_bet_returns.threshold is 'As in daily_returns.';
comment on column daily_bet_returns.race_date is 'As in daily_returns.';
comment on column daily_bet_returns.bets is 'As in daily_returns.';
comment on column daily_bet_returns.hits is 'As in daily_returns.';
comment on column daily_bet_returns.total_promised is 'As in daily_returns.';
comment on column daily_bet_returns.total_returned is 'As in daily_returns.';
comment on column daily_bet_returns.total_odds is 'As in daily_returns.';
comment on column daily_bet_returns.bets_squared is 'As in daily_returns.';
comment on column daily_bet_returns.returned_squared is 'As in daily_returns.';
comment on column daily_bet_returns.bets_by_returned is 'As in daily_returns.';
comment on column daily_bet_returns.market is 'As in daily_returns.';
comment on column daily_bet_returns.bet_type is 'win, place, quinella, wide, exacta, trio or trifecta.';
