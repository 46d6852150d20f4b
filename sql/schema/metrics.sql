create table metrics (
    model varchar not null,
    probability varchar not null,
    segment varchar not null,
    n_races bigint not null,
    n_rows bigint not null,
    brier double,
    ece double,
    log_loss double,
    winner_log_loss double,
    auc double,
    top_pick_hit_rate double,
    market varchar
);

comment on table metrics is 'One row per model, market, probability and segment. p_raw and p_win cover the settled rows with a p_win; the others those with a p_blend.';
comment on column metrics.model is 'The model''s name.';
comment on column metrics.probability is 'A column of calibrated, such as p_raw (before) or p_win (after).';
comment on column metrics.segment is 'As in reliability. Only p_raw and p_win are sliced by more than year.';
comment on column metrics.n_races is 'The races with a horse in the segment.';
comment on column metrics.n_rows is 'The horses in the segment.';
comment on column metrics.brier is 'The mean squared error. Lower is better.';
comment on column metrics.ece is 'The expected calibration error over the uniform bins. Lower is better.';
comment on column metrics.log_loss is 'The mean log loss per horse. Lower is better.';
comment on column metrics.winner_log_loss is 'The mean of -ln(p) over winners, with a dead heat counting once. Comparable only where races sum to 1.';
comment on column metrics.auc is 'The chance that a winner is ranked above a loser, taken on fine bins of log odds. Higher is better.';
comment on column metrics.top_pick_hit_rate is 'How often the horse ranked first in its race won. Tied top picks share the race.';
comment on column metrics.market is 'As in calibrated.';
