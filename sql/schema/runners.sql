create table runners (
    race_id varchar not null,
    horse_no integer not null,
    horse_name varchar,
    status varchar not null,
    finish_pos integer,
    win_odds double,
    place_odds_low double,
    place_odds_high double,
    win_payout double,
    place_payout double,
    card_odds double
);

comment on table runners is 'Input: one row per horse declared for a race, scratched ones included.';
comment on column runners.race_id is 'The race.';
comment on column runners.horse_no is 'The horse''s number in the race.';
comment on column runners.horse_name is 'The horse''s name.';
comment on column runners.status is 'entered, finished, did_not_finish, disqualified or scratched.';
comment on column runners.finish_pos is 'The confirmed position. Horses in a dead heat share one.';
comment on column runners.win_odds is 'The final win odds, stake included. On a race card, a price of unknown age.';
comment on column runners.place_odds_low is 'The low end of the final place odds.';
comment on column runners.place_odds_high is 'The high end of the final place odds.';
comment on column runners.win_payout is 'What a win bet of 100 was paid; NULL if nothing.';
comment on column runners.place_payout is 'What a place bet of 100 was paid; NULL if nothing.';
comment on column runners.card_odds is 'Once the race has a winner, the win odds that its card gave before that.';
