create table model_comparison (
    model varchar not null,
    other_model varchar not null,
    n_races bigint not null,
    last_date date not null,
    winner_log_loss double not null,
    difference double not null,
    difference_low double,
    difference_high double,
    n_priced_races bigint,
    gain double,
    gain_low double,
    gain_high double,
    gain_difference double,
    gain_difference_low double,
    gain_difference_high double,
    market varchar
);

comment on table model_comparison is 'One row per market and ordered pair of models, on the settled races where both have a p_win for the winner. Filled by calib compare, and not by runs.';
comment on column model_comparison.model is 'The model''s name.';
comment on column model_comparison.other_model is 'The model that it is held against.';
comment on column model_comparison.n_races is 'The races that they share.';
comment on column model_comparison.last_date is 'The last of their days.';
comment on column model_comparison.winner_log_loss is 'The model''s, of p_win, on those races.';
comment on column model_comparison.difference is 'That less the other model''s. Below 0 is better.';
comment on column model_comparison.difference_low is 'The low end of a 95% interval for difference.';
comment on column model_comparison.difference_high is 'The high end of that interval.';
comment on column model_comparison.n_priced_races is 'The races in which the present versions of both have an ev.';
comment on column model_comparison.gain is 'What the model adds to the odds on those races: the mean of race_gains.claimed_gain.';
comment on column model_comparison.gain_low is 'The low end of a 95% interval for gain.';
comment on column model_comparison.gain_high is 'The high end of that interval.';
comment on column model_comparison.gain_difference is 'That less the other model''s. Above 0 is better.';
comment on column model_comparison.gain_difference_low is 'The low end of a 95% interval for gain_difference.';
comment on column model_comparison.gain_difference_high is 'The high end of that interval.';
comment on column model_comparison.market is 'As in calibrated.';
