create table state_periods (
    model varchar not null,
    first_day date not null,
    change varchar,
    scale double,
    drift double[],
    first_result date,
    last_result date,
    statistics double[],
    version date,
    market varchar,
    changed_on date,
    exotic_types varchar[],
    exotic_statistics double[]
);

comment on table state_periods is 'Internal: one row per model, market and period between refits, from which a run resumes.';
comment on column state_periods.model is 'The model''s name.';
comment on column state_periods.first_day is 'The period''s first race day.';
comment on column state_periods.change is 'level, spread, agreement, results or member: what showed that the model changed here, if it did.';
comment on column state_periods.scale is 'What a ranker''s scores are divided by.';
comment on column state_periods.drift is 'The drift monitor at the period''s end.';
comment on column state_periods.first_result is 'The period''s first day with a result, or odds to learn from.';
comment on column state_periods.last_result is 'Its last.';
comment on column state_periods.statistics is 'The sufficient statistics of its races, end to end.';
comment on column state_periods.version is 'As in state_days.';
comment on column state_periods.market is 'As in calibrated.';
comment on column state_periods.changed_on is 'The first day of the history that the change began.';
comment on column state_periods.exotic_types is 'The exotic bet types that its boards taught of.';
comment on column state_periods.exotic_statistics is 'Their sufficient statistics, one after another.';
