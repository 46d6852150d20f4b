create table predictions (
    model varchar not null,
    race_id varchar not null,
    horse_no integer not null,
    kind varchar not null,
    value double not null,
    predicted_at timestamp,
    given_race_id varchar,
    import_no integer,
    received_at timestamp
);

comment on table predictions is 'Input: one row per model, horse and time of prediction.';
comment on column predictions.model is 'The model''s name.';
comment on column predictions.race_id is 'As in races, once the race is known.';
comment on column predictions.horse_no is 'The horse''s number in the race.';
comment on column predictions.kind is 'win, top3 or score. A model has one kind.';
comment on column predictions.value is 'The probability, or the score with higher meaning better.';
comment on column predictions.predicted_at is 'When the prediction was made, in the racecourse''s time.';
comment on column predictions.given_race_id is 'The race id as the source wrote it.';
comment on column predictions.import_no is 'The import that brought the row.';
comment on column predictions.received_at is 'When calib first held this value, in the racecourse''s time, if known.';
