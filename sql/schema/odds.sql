create table odds (
    race_id varchar not null,
    horse_no integer not null,
    observed_at timestamp not null,
    win_odds double,
    place_odds_low double,
    place_odds_high double,
    is_withdrawn boolean not null default false,
    given_race_id varchar,
    import_no integer
);

comment on table odds is 'Input: one row per horse and snapshot of its prices.';
comment on column odds.race_id is 'As in races, once the race is known.';
comment on column odds.horse_no is 'The horse''s number in the race.';
comment on column odds.observed_at is 'When the prices were shown, in the racecourse''s time. A snapshot is one race''s rows of one time.';
comment on column odds.win_odds is 'The win odds, stake included; NULL if there was no price.';
comment on column odds.place_odds_low is 'The low end of the place odds.';
comment on column odds.place_odds_high is 'The high end of the place odds.';
comment on column odds.is_withdrawn is 'Whether the snapshot shows the horse as withdrawn.';
comment on column odds.given_race_id is 'The race id as the source wrote it.';
comment on column odds.import_no is 'The import that brought the row; NULL for the race database.';
