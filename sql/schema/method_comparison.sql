create table method_comparison (
    model varchar not null,
    method varchar not null,
    is_normalized boolean not null,
    in_use boolean not null,
    n_races bigint not null,
    last_date date not null,
    log_loss double,
    brier double,
    ece double,
    difference double,
    difference_low double,
    difference_high double,
    market varchar
);

comment on table method_comparison is 'One row per model, market and method, each refitted on the same earlier races and scored on the same later ones. Filled by calib compare, and not by runs.';
comment on column method_comparison.model is 'The model''s name.';
comment on column method_comparison.method is 'raw, or a value of calibration.method.';
comment on column method_comparison.is_normalized is 'Whether each race was scaled to sum to 1.';
comment on column method_comparison.in_use is 'Whether the model''s latest fit used this method when they were compared.';
comment on column method_comparison.n_races is 'The races scored.';
comment on column method_comparison.last_date is 'The last race day scored.';
comment on column method_comparison.log_loss is 'As in metrics.';
comment on column method_comparison.brier is 'As in metrics.';
comment on column method_comparison.ece is 'As in metrics.';
comment on column method_comparison.difference is 'Its log_loss less that of the method in use. Below 0 is better.';
comment on column method_comparison.difference_low is 'The low end of a 95% interval for difference.';
comment on column method_comparison.difference_high is 'The high end of that interval.';
comment on column method_comparison.market is 'As in calibrated.';
