create table state_bins (
    model varchar not null,
    year integer not null,
    probability varchar not null,
    segment varchar not null,
    log_odds double not null,
    uniform_bin integer not null,
    n bigint not null,
    hits bigint not null,
    total_p double not null,
    total_squared_error double not null,
    total_log_loss double not null,
    version date,
    market varchar
);

comment on table state_bins is 'Internal: sums over horses per model, market, year, probability, segment and fine bin, behind reliability and metrics.';
comment on column state_bins.model is 'The model''s name.';
comment on column state_bins.year is 'The year of the races.';
comment on column state_bins.probability is 'A column of calibrated.';
comment on column state_bins.segment is 'As in metrics, less the years.';
comment on column state_bins.log_odds is 'The lower edge of the fine bin.';
comment on column state_bins.uniform_bin is 'The uniform bin.';
comment on column state_bins.n is 'The horses in the bin.';
comment on column state_bins.hits is 'Those that won, or placed.';
comment on column state_bins.total_p is 'The sum of their probabilities.';
comment on column state_bins.total_squared_error is 'The sum of their squared errors.';
comment on column state_bins.total_log_loss is 'The sum of their log losses.';
comment on column state_bins.version is 'As in state_days.';
comment on column state_bins.market is 'As in calibrated.';
