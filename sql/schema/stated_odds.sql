create table stated_odds (
    race_id varchar not null,
    horse_no integer not null,
    observed_at timestamp not null,
    win_odds double,
    place_odds_low double,
    place_odds_high double,
    is_withdrawn boolean not null,
    given_race_id varchar,
    import_no integer
);

comment on table stated_odds is 'What each import said, for the races in which two give a snapshot of the same time.';
comment on column stated_odds.race_id is 'As in odds.';
comment on column stated_odds.horse_no is 'As in odds.';
comment on column stated_odds.observed_at is 'As in odds.';
comment on column stated_odds.win_odds is 'As in odds.';
comment on column stated_odds.place_odds_low is 'As in odds.';
comment on column stated_odds.place_odds_high is 'As in odds.';
comment on column stated_odds.is_withdrawn is 'As in odds.';
comment on column stated_odds.given_race_id is 'As in odds.';
comment on column stated_odds.import_no is 'As in odds.';
