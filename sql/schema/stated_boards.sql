create table stated_boards (
    race_id varchar not null,
    bet_type varchar not null,
    observed_at timestamp,
    selections integer[] not null,
    odds double[] not null,
    odds_high double[],
    digest varchar not null,
    import_no integer,
    given_race_id varchar,
    horses integer[]
);

comment on table stated_boards is 'What each import said, for the races and bet types of which two give a board of the same time.';
comment on column stated_boards.race_id is 'As in boards.';
comment on column stated_boards.bet_type is 'As in boards.';
comment on column stated_boards.observed_at is 'As in boards.';
comment on column stated_boards.selections is 'As in boards.';
comment on column stated_boards.odds is 'As in boards.';
comment on column stated_boards.odds_high is 'As in boards.';
comment on column stated_boards.digest is 'As in boards.';
comment on column stated_boards.import_no is 'As in boards.';
comment on column stated_boards.given_race_id is 'As in boards.';
comment on column stated_boards.horses is 'As in boards.';
