create table stated_finals (
    import_no integer not null,
    given_race_id varchar not null,
    race_id varchar not null,
    holds varchar not null,
    horse_no integer not null,
    win_odds double,
    place_odds_low double,
    place_odds_high double,
    win_payout double,
    place_payout double
);

comment on table stated_finals is 'The final win and place odds and the payouts that files of boards and payouts gave. They join runners once their race is known.';
comment on column stated_finals.import_no is 'The import that said so.';
comment on column stated_finals.given_race_id is 'The race id as the import wrote it.';
comment on column stated_finals.race_id is 'As in races, once the race is known.';
comment on column stated_finals.holds is 'boards or payouts.';
comment on column stated_finals.horse_no is 'As in runners.';
comment on column stated_finals.win_odds is 'As in runners.';
comment on column stated_finals.place_odds_low is 'As in runners.';
comment on column stated_finals.place_odds_high is 'As in runners.';
comment on column stated_finals.win_payout is 'As in runners.';
comment on column stated_finals.place_payout is 'As in runners.';
