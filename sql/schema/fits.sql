create table fits (
    fit_id varchar not null,
    model varchar not null,
    method varchar not null,
    applies_from date not null,
    train_from date,
    train_to date,
    n_races integer not null,
    saw_later_races boolean not null,
    reason varchar not null,
    candidate_scores json,
    parameters json not null,
    market_parameters json,
    market varchar,
    learned_from varchar,
    n_priced_races integer
);

comment on table fits is 'One row per fitted calibrator.';
comment on column fits.fit_id is 'The model''s name, then the first day or the fold that the fit serves; then the market, unless it is the model''s first.';
comment on column fits.model is 'The model''s name.';
comment on column fits.method is 'The method in use. normalize means that no calibrator helped, and stack marks an ensemble.';
comment on column fits.applies_from is 'The first race day that the fit serves.';
comment on column fits.train_from is 'The first race day that it was fitted on. NULL if it learned from no earlier day.';
comment on column fits.train_to is 'The last such day. The card of applies_from does not count.';
comment on column fits.n_races is 'The settled races that it was fitted on.';
comment on column fits.saw_later_races is 'Whether it is a fold of cross-fitting.';
comment on column fits.reason is 'Why this method was chosen.';
comment on column fits.candidate_scores is 'Each candidate''s winner log loss on earlier races that it had not been fitted on, pooled with its loss against the odds while those set the prior.';
comment on column fits.parameters is 'The calibrator, as data. Calibrator.from_parameters loads it, unless it is an ensemble''s.';
comment on column fits.market_parameters is 'The slopes of the odds'' correction, the model''s weights in the blend and the curves and weights for second and third.';
comment on column fits.market is 'As in calibrated.';
comment on column fits.learned_from is 'What it was fitted on, parted by commas: results, earlier odds, card odds (its first day''s, from before the first post).';
comment on column fits.n_priced_races is 'The races whose odds set its prior. 0 once results have outgrown them.';
