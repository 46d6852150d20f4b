create table stated_runners (
    import_no integer not null,
    given_race_id varchar not null,
    horse_no integer not null,
    horse_name varchar,
    status varchar,
    finish_pos integer,
    win_odds double,
    place_odds_low double,
    place_odds_high double,
    win_payout double,
    place_payout double
);

comment on table stated_runners is 'What each import said about a runner. The table runners is merged from this.';
comment on column stated_runners.import_no is 'The import that said so; 0 for what the database held at format 1.';
comment on column stated_runners.given_race_id is 'The race id as the import wrote it.';
comment on column stated_runners.horse_no is 'As in runners.';
comment on column stated_runners.horse_name is 'As in runners.';
comment on column stated_runners.status is 'As in runners; NULL if the import did not say.';
comment on column stated_runners.finish_pos is 'As in runners.';
comment on column stated_runners.win_odds is 'As in runners.';
comment on column stated_runners.place_odds_low is 'As in runners.';
comment on column stated_runners.place_odds_high is 'As in runners.';
comment on column stated_runners.win_payout is 'As in runners.';
comment on column stated_runners.place_payout is 'As in runners.';
