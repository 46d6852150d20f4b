create table reliability (
    model varchar not null,
    probability varchar not null,
    binning varchar not null,
    segment varchar not null,
    bin integer not null,
    bin_low double not null,
    bin_high double not null,
    count bigint not null,
    mean_pred double not null,
    actual_rate double not null,
    ci_low double not null,
    ci_high double not null,
    market varchar
);

comment on table reliability is 'One row per model, market, probability, binning, segment and bin that holds a horse. Covers the same rows as metrics.';
comment on column reliability.model is 'The model''s name.';
comment on column reliability.probability is 'A column of calibrated, such as p_raw (before) or p_win (after).';
comment on column reliability.binning is 'uniform: equal widths, closed on the left. log_odds: half a unit of log odds each, which suits long shots.';
comment on column reliability.segment is 'all, or a slice such as year=2021, venue=tokyo, surface=turf, distance=1400-1799, field=13-16 or odds=10-30.';
comment on column reliability.bin is 'The bin''s number, from 0.';
comment on column reliability.bin_low is 'The bin''s lower edge.';
comment on column reliability.bin_high is 'The bin''s upper edge.';
comment on column reliability.count is 'The horses in the bin.';
comment on column reliability.mean_pred is 'Their mean probability.';
comment on column reliability.actual_rate is 'The share of them that won (for p_place, that placed).';
comment on column reliability.ci_low is 'The low end of a 95% Wilson interval for actual_rate.';
comment on column reliability.ci_high is 'The high end of that interval.';
comment on column reliability.market is 'As in calibrated.';
