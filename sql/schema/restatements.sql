create table restatements (
    import_no integer not null,
    stored_under integer not null,
    model varchar not null,
    given_race_id varchar not null
);

comment on table restatements is 'One row per file, model and race that only repeated an earlier import. Its rows are stored once.';
comment on column restatements.import_no is 'The import that repeated them.';
comment on column restatements.stored_under is 'The import that the rows are stored under.';
comment on column restatements.model is 'The model, or the exotic bet type; boards or payouts for stated_finals; empty for results and odds.';
comment on column restatements.given_race_id is 'The race id as the import wrote it.';
