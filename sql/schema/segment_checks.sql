create table segment_checks (
    model varchar not null,
    segment varchar not null,
    n_rows bigint not null,
    expected_wins double not null,
    wins bigint not null,
    slope double,
    p_value double not null,
    finding varchar,
    market varchar
);

comment on table segment_checks is 'One row per model, market and segment: is p_win off there, allowing for how many segments were looked at? Filled by calib report; a run that changes the model''s metrics removes its rows.';
comment on column segment_checks.model is 'The model''s name.';
comment on column segment_checks.segment is 'As in metrics.';
comment on column segment_checks.n_rows is 'The horses in the segment.';
comment on column segment_checks.expected_wins is 'The sum of their p_win.';
comment on column segment_checks.wins is 'How many of them won.';
comment on column segment_checks.slope is 'As in diagnoses. NULL for odds bands, where only the number of wins is tested.';
comment on column segment_checks.p_value is 'The smallest p-value of its tests, times the number of tests made on the model (Bonferroni).';
comment on column segment_checks.finding is 'too high, too low, overconfident or underconfident. NULL unless p_value is below 0.05 and the error is large enough to matter.';
comment on column segment_checks.market is 'As in calibrated.';
