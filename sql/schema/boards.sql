create table boards (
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

comment on table boards is 'Input: one row per race, exotic bet type and snapshot of its prices. board_prices has a row per price.';
comment on column boards.race_id is 'As in races, once the race is known.';
comment on column boards.bet_type is 'quinella, wide, exacta, trio or trifecta.';
comment on column boards.observed_at is 'When the prices were shown, in the racecourse''s time; NULL for the final odds.';
comment on column boards.selections is 'Those with a price, sorted, as two digits per horse: 3-7-12 is 30712. In finishing order for exacta and trifecta, otherwise ascending.';
comment on column boards.odds is 'Each selection''s odds, stake included; the low end of a range.';
comment on column boards.odds_high is 'The high end of each range; NULL if the board has none.';
comment on column boards.digest is 'A hash of the three lists.';
comment on column boards.import_no is 'The import that brought the row; NULL for the race database.';
comment on column boards.given_race_id is 'The race id as the source wrote it.';
comment on column boards.horses is 'The horses in those selections, sorted.';
