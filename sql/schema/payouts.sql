create table payouts (
    race_id varchar not null,
    bet_type varchar not null,
    selection varchar not null,
    payout double not null,
    import_no integer,
    given_race_id varchar
);

comment on table payouts is 'Input: one row per race, exotic bet type and selection that was paid. Win and place payouts are in runners.';
comment on column payouts.race_id is 'As in races, once the race is known.';
comment on column payouts.bet_type is 'quinella, wide, exacta, trio or trifecta.';
comment on column payouts.selection is 'Such as 3-7-12. It is ''none'' where every ticket was paid alike: a consolation as nobody won, or 100 for a refunded pool.';
comment on column payouts.payout is 'What a bet of 100 was paid.';
comment on column payouts.import_no is 'The import that brought the row; NULL for the race database.';
comment on column payouts.given_race_id is 'The race id as the source wrote it.';
