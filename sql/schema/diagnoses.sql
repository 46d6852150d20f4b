create table diagnoses (
    model varchar not null,
    pattern varchar not null,
    cause varchar,
    explanation varchar not null,
    n_races bigint not null,
    race_sum double,
    slope double,
    slope_low double,
    slope_high double,
    intercept double,
    intercept_low double,
    intercept_high double,
    shift double,
    shift_low double,
    shift_high double,
    tilt double,
    curvature double,
    curvature_p_value double,
    market varchar
);

comment on table diagnoses is 'One row per model and market: what is wrong with p_raw, on the rows of metrics since its last change.';
comment on column diagnoses.model is 'The model''s name.';
comment on column diagnoses.pattern is 'well calibrated, overconfident, underconfident, sigmoid distortion, too high, too low, reversed, or too few races.';
comment on column diagnoses.cause is 'A short name for the likeliest cause, if there is a fault.';
comment on column diagnoses.explanation is 'The evidence and the usual causes, in words.';
comment on column diagnoses.n_races is 'The settled races behind it.';
comment on column diagnoses.race_sum is 'The mean of p_raw summed over a race. It should be 1.';
comment on column diagnoses.slope is 'The calibration slope: of the outcome on the log odds of p_raw. Below 1 is overconfident, above 1 underconfident.';
comment on column diagnoses.slope_low is 'The low end of a 95% interval for slope.';
comment on column diagnoses.slope_high is 'The high end of that interval.';
comment on column diagnoses.intercept is 'That line''s intercept: the correction to the log odds of a prediction of 0.5.';
comment on column diagnoses.intercept_low is 'The low end of a 95% interval for intercept.';
comment on column diagnoses.intercept_high is 'The high end of that interval.';
comment on column diagnoses.shift is 'Its correction to the log odds of a typical horse. Below 0, predictions are too high.';
comment on column diagnoses.shift_low is 'The low end of a 95% interval for shift.';
comment on column diagnoses.shift_high is 'The high end of that interval.';
comment on column diagnoses.tilt is 'The size of the error that the slope causes: its root mean square in log odds.';
comment on column diagnoses.curvature is 'The size of the error that no straight line removes, on the same scale, less what noise adds.';
comment on column diagnoses.curvature_p_value is 'The chance of seeing as much curvature if there were none.';
comment on column diagnoses.market is 'As in calibrated.';
