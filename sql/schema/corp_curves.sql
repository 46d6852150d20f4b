create table corp_curves (
    model varchar not null,
    probability varchar not null,
    p_low double not null,
    p_high double not null,
    count bigint not null,
    actual_rate double not null,
    market varchar
);

comment on table corp_curves is 'The CORP reliability curve, whose bins isotonic regression chooses: one row per model, market, probability and step. Filled by calib report; a run that changes the model''s metrics removes its rows.';
comment on column corp_curves.model is 'The model''s name.';
comment on column corp_curves.probability is 'p_raw or p_win.';
comment on column corp_curves.p_low is 'The lowest probability on the step.';
comment on column corp_curves.p_high is 'The highest.';
comment on column corp_curves.count is 'The horses on the step.';
comment on column corp_curves.actual_rate is 'The share of them that won.';
comment on column corp_curves.market is 'As in calibrated.';
