create table state_statistics (
    model varchar not null,
    metrics_digest varchar not null,
    code_digest varchar not null,
    market varchar
);

comment on table state_statistics is 'Internal: one row per model and market whose costly statistics are stored, and what they were computed from.';
comment on column state_statistics.model is 'The model''s name.';
comment on column state_statistics.metrics_digest is 'A hash of the model''s rows in metrics at that time.';
comment on column state_statistics.code_digest is 'A hash of the code that computed them.';
comment on column state_statistics.market is 'As in calibrated.';
