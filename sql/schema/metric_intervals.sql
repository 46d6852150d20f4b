create table metric_intervals (
    model varchar not null,
    probability varchar not null,
    metric varchar not null,
    n_races bigint not null,
    value double,
    ci_low double,
    ci_high double,
    by_chance double,
    market varchar
);

comment on table metric_intervals is 'One row per model, market, probability and metric, over all races, with an interval that treats each race as one observation. Filled by calib report; a run that changes the model''s metrics removes its rows.';
comment on column metric_intervals.model is 'The model''s name.';
comment on column metric_intervals.probability is 'A column of calibrated, or p_win - p_raw for the change that calibration made.';
comment on column metric_intervals.metric is 'A column of metrics.';
comment on column metric_intervals.n_races is 'The settled races behind it.';
comment on column metric_intervals.value is 'The metric, or its change.';
comment on column metric_intervals.ci_low is 'The low end of a 95% interval for value.';
comment on column metric_intervals.ci_high is 'The high end of that interval.';
comment on column metric_intervals.by_chance is 'For ece: what perfectly calibrated probabilities would show on average, on these races.';
comment on column metric_intervals.market is 'As in calibrated.';
