create table state_market_days (
    market varchar not null,
    race_date date not null,
    digest ubigint
);

comment on table state_market_days is 'Internal: one row per market and race day, by which a run finds what has changed.';
comment on column state_market_days.market is 'As in calibrated.';
comment on column state_market_days.race_date is 'The race day.';
comment on column state_market_days.digest is 'A hash of the day''s races and odds, the settings and the code. NULL after a race-day run.';
