create table stated_predictions (
    model varchar not null,
    race_id varchar not null,
    horse_no integer not null,
    kind varchar not null,
    value double,
    predicted_at timestamp,
    given_race_id varchar,
    import_no integer,
    received_at timestamp
);

comment on table stated_predictions is 'What each import said, for the races in which one has replaced or withdrawn a prediction.';
comment on column stated_predictions.model is 'As in predictions.';
comment on column stated_predictions.race_id is 'As in predictions.';
comment on column stated_predictions.horse_no is 'As in predictions.';
comment on column stated_predictions.kind is 'As in predictions.';
comment on column stated_predictions.value is 'As in predictions; NULL withdraws the horse''s earlier ones.';
comment on column stated_predictions.predicted_at is 'As in predictions.';
comment on column stated_predictions.given_race_id is 'As in predictions.';
comment on column stated_predictions.import_no is 'As in predictions.';
comment on column stated_predictions.received_at is 'When the import was made.';
