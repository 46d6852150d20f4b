create table state_races (
    model varchar not null,
    year integer not null,
    probability varchar not null,
    segment varchar not null,
    n_races bigint not null,
    wins double,
    winner_log_loss double,
    top_picks double,
    top_pick_hits double,
    version date,
    market varchar
);

comment on table state_races is 'Internal: sums over races per model, market, year, probability and segment, behind metrics.';
comment on column state_races.model is 'The model''s name.';
comment on column state_races.year is 'The year of the races.';
comment on column state_races.probability is 'A column of calibrated.';
comment on column state_races.segment is 'As in metrics, less the years.';
comment on column state_races.n_races is 'The races with a horse in the segment.';
comment on column state_races.wins is 'The winners in the segment, with a dead heat counting once.';
comment on column state_races.winner_log_loss is 'The sum of -ln(p) over them.';
comment on column state_races.top_picks is 'The top picks in the segment.';
comment on column state_races.top_pick_hits is 'Those that won.';
comment on column state_races.version is 'As in state_days.';
comment on column state_races.market is 'As in calibrated.';
