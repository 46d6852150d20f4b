create table models (
    model varchar not null,
    kind varchar not null,
    method varchar,
    races_needed integer not null,
    changed_on date,
    change varchar,
    settings_digest varchar not null,
    is_reversed boolean,
    market varchar,
    members varchar[]
);

comment on table models is 'One row per model and market that has been through a run.';
comment on column models.model is 'The model''s name.';
comment on column models.kind is 'win, top3 or score.';
comment on column models.method is 'The method of its latest fit.';
comment on column models.races_needed is 'How many more settled races it needs before it is calibrated, unless odds come first.';
comment on column models.changed_on is 'When it was last found to have changed, if within the window. Earlier races no longer fit its calibrator.';
comment on column models.change is 'What showed that change.';
comment on column models.settings_digest is 'A hash of the settings and the code behind its rows.';
comment on column models.is_reversed is 'Whether its latest predictions rate the likely losers highest. They get no p_win.';
comment on column models.market is 'As in calibrated. A model is calibrated and judged in each market separately.';
comment on column models.members is 'For an ensemble, the models that it combines.';
