create table models (
    model varchar not null,
    kind varchar not null,
    method varchar,
    races_needed integer not null,
    changed_on date,
    change varchar,
    settings_digest varchar not null,
    is_reversed boolean
);

comment on table models is 'One row per model that has been through a run.';
comment on column models.model is 'The model''s name.';
comment on column models.kind is 'win, top3 or score.';
comment on column models.method is 'The method of its latest fit.';
comment on column models.races_needed is 'How many more settled races it needs before it is calibrated.';
comment on column models.changed_on is 'When it was last found to have changed, if within the window. Earlier races no longer fit its calibrator.';
comment on column models.change is 'What showed that change.';
comment on column models.settings_digest is 'A hash of the settings and the code behind its rows.';
comment on column models.is_reversed is 'Whether its latest predictions rate the likely losers highest. They get no p_win.';
