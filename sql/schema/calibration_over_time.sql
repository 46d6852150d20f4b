create table calibration_over_time (
    model varchar not null,
    probability varchar not null,
    first_date date not null,
    last_date date not null,
    n_races bigint not null,
    race_sum double not null,
    slope double,
    slope_low double,
    slope_high double,
    market varchar
);

comment on table calibration_over_time is 'One row per model, market, probability and month, quarter or year with enough races. Filled by calib report; a run that changes the model''s metrics removes its rows.';
comment on column calibration_over_time.model is 'The model''s name.';
comment on column calibration_over_time.probability is 'p_raw or p_win.';
comment on column calibration_over_time.first_date is 'The period''s first race day.';
comment on column calibration_over_time.last_date is 'Its last race day.';
comment on column calibration_over_time.n_races is 'Its settled races.';
comment on column calibration_over_time.race_sum is 'As in diagnoses.';
comment on column calibration_over_time.slope is 'As in diagnoses.';
comment on column calibration_over_time.slope_low is 'The low end of a 95% interval for slope.';
comment on column calibration_over_time.slope_high is 'The high end of that interval.';
comment on column calibration_over_time.market is 'As in calibrated.';
