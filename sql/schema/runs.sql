create table runs (
    run_no integer not null,
    started_at timestamp not null,
    seconds double not null,
    kind varchar not null,
    only_models varchar[] not null,
    as_of date,
    outcome varchar not null,
    rescored varchar[] not null,
    error varchar,
    calib_version varchar not null
);

comment on table runs is 'One row per run. One that was killed, or could not write to this file, has none.';
comment on column runs.run_no is 'Counts up.';
comment on column runs.started_at is 'When it began, in the racecourse''s time.';
comment on column runs.seconds is 'How long it took, up to publishing.';
comment on column runs.kind is 'incremental, full or race_day.';
comment on column runs.only_models is 'The models it was narrowed to; empty for all.';
comment on column runs.as_of is 'The day it ran as of, if not the present.';
comment on column runs.outcome is 'succeeded; partly_failed, with the other models published; or failed, with nothing published.';
comment on column runs.rescored is 'The models whose rows it replaced.';
comment on column runs.error is 'What failed, and why.';
comment on column runs.calib_version is 'The version of calib that ran.';
