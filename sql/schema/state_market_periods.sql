create table state_market_periods (
    market varchar not null,
    first_day date not null,
    statistics double[] not null,
    bet_type varchar not null
);

comment on table state_market_periods is 'Internal: one row per market, period between refits and bet type, with what its odds taught. Every model shares it.';
comment on column state_market_periods.market is 'As in calibrated.';
comment on column state_market_periods.first_day is 'The period''s first race day.';
comment on column state_market_periods.statistics is 'The sufficient statistics of its settled races, end to end.';
comment on column state_market_periods.bet_type is 'An exotic type, or win for all the rest.';
