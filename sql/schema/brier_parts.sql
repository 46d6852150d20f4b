create table brier_parts (
    model varchar not null,
    probability varchar not null,
    brier double not null,
    miscalibration double not null,
    discrimination double not null,
    uncertainty double not null,
    market varchar
);

comment on table brier_parts is 'The CORP decomposition, brier = miscalibration - discrimination + uncertainty: one row per model and market for p_raw and for p_win. Filled by calib report; a run that changes the model''s metrics removes its rows.';
comment on column brier_parts.model is 'The model''s name.';
comment on column brier_parts.probability is 'p_raw or p_win.';
comment on column brier_parts.brier is 'The mean squared error.';
comment on column brier_parts.miscalibration is 'What isotonic regression on these same rows would take off it. Lower is better; chance keeps it above 0.';
comment on column brier_parts.discrimination is 'How far that regression beats a constant forecast. Higher is better.';
comment on column brier_parts.uncertainty is 'The Brier score of that constant forecast.';
comment on column brier_parts.market is 'As in calibrated.';
