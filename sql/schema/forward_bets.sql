create table forward_bets (
    recorded_at timestamp not null,
    model varchar not null,
    race_id varchar not null,
    race_date date not null,
    bet_type varchar not null,
    selection varchar not null,
    odds double,
    ev double not null,
    stake double not null,
    commission double,
    amount double not null
);

comment on table forward_bets is 'What was published before post time of a race''s best bets and its tickets: all of them again whenever one changed. Never rewritten.';
comment on column forward_bets.recorded_at is 'As in forward_record.';
comment on column forward_bets.model is 'The model''s name.';
comment on column forward_bets.race_id is 'As in races.';
comment on column forward_bets.race_date is 'The day of the race.';
comment on column forward_bets.bet_type is 'win, place, quinella, wide, exacta, trio or trifecta.';
comment on column forward_bets.selection is 'The horses, as 7 or 3-7-12: in finishing order for exacta and trifecta, otherwise ascending.';
comment on column forward_bets.odds is 'As in bets at that time.';
comment on column forward_bets.ev is 'As in bets at that time.';
comment on column forward_bets.stake is 'As in bets at that time.';
comment on column forward_bets.commission is 'As in bets at that time.';
comment on column forward_bets.amount is 'As in tickets at that time; 0 if it was no ticket.';
