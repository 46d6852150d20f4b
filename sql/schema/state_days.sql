create table state_days (
    model varchar not null,
    race_date date not null,
    digest ubigint,
    leak_excess double[] not null,
    version date,
    is_reversed boolean,
    market varchar
);

comment on table state_days is 'Internal: one row per model, market and race day, by which a run finds what has changed.';
comment on column state_days.model is 'The model''s name.';
comment on column state_days.race_date is 'The race day.';
comment on column state_days.digest is 'A hash of the day''s inputs, the settings and the code. NULL while the aggregates lag behind.';
comment on column state_days.leak_excess is 'The model''s gain over final odds beyond the honest limit, per sharpness.';
comment on column state_days.version is 'The day of the change that began the history behind the day''s fit; 1970-01-01 before any.';
comment on column state_days.is_reversed is 'Whether the day was found to be reversed.';
comment on column state_days.market is 'As in calibrated.';
