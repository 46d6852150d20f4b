create table state_members (
    model varchar not null,
    market varchar not null,
    race_id varchar not null,
    race_date date not null,
    horse_no integer not null,
    p double,
    logit double,
    slope double,
    is_verified boolean not null,
    looks_odd boolean not null,
    version date not null
);

comment on table state_members is 'Internal: one row per member of an ensemble and starter that it predicted, with what the ensemble takes from it.';
comment on column state_members.model is 'The member''s name.';
comment on column state_members.market is 'As in calibrated.';
comment on column state_members.race_id is 'As in races.';
comment on column state_members.race_date is 'The day of the race.';
comment on column state_members.horse_no is 'The horse''s number.';
comment on column state_members.p is 'Its win probability by the spline, walk-forward, whatever the settings. NULL if it is not calibrated.';
comment on column state_members.logit is 'The logit of its own output.';
comment on column state_members.slope is 'The slope of softmax_logit, which scales its disagreement with the odds.';
comment on column state_members.is_verified is 'As in calibrated.';
comment on column state_members.looks_odd is 'Whether its stakes are held back, as it may have changed.';
comment on column state_members.version is 'As in state_days.';
