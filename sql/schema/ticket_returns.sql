create table ticket_returns (
    record varchar not null,
    tickets bigint not null,
    staked double not null,
    promised double not null,
    returned double not null,
    returned_low double not null,
    returned_high double not null,
    profit double not null,
    worst_drawdown double not null
);

comment on table ticket_returns is 'One row per record: what following the tickets would have done.';
comment on column ticket_returns.record is 'backtest: by the present numbers. forward: what was last published before post time.';
comment on column ticket_returns.tickets is 'The settled tickets.';
comment on column ticket_returns.staked is 'Their amounts together.';
comment on column ticket_returns.promised is 'Their mean ev, weighted by amount.';
comment on column ticket_returns.returned is 'What each 1 of that returned.';
comment on column ticket_returns.returned_low is 'The low end of a 95% interval for returned.';
comment on column ticket_returns.returned_high is 'The high end of that interval.';
comment on column ticket_returns.profit is 'What was paid less what was staked.';
comment on column ticket_returns.worst_drawdown is 'The deepest fall in bankroll_curve.';
