create table returns (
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
    market varchar
);

comment on table returns is 'Promised against returned: one row per model, market, record, EV column and threshold with at least one settled bet of 1.';
comment on column returns.model is 'The model''s name.';
comment on column returns.record is 'backtest: from calibrated. forward: from what was published before post time.';
comment on column returns.ev_column is 'ev_raw, ev_model, ev, ev_live (backtest only) or ev_place.';
comment on column returns.threshold is 'Bets are on horses whose EV is above this.';
comment on column returns.bets is 'The number of bets. Refunded ones do not count.';
comment on column returns.hit_rate is 'The share that were paid.';
comment on column returns.promised is 'Their mean EV.';
comment on column returns.returned is 'Their mean return, as the track paid.';
comment on column returns.returned_low is 'The low end of a 95% interval for returned, with each race as one observation.';
comment on column returns.returned_high is 'The high end of that interval.';
comment on column returns.worst_drawdown is 'The largest fall of cumulative profit from an earlier peak, in bets, at the close of race days.';
comment on column returns.market is 'As in calibrated.';
