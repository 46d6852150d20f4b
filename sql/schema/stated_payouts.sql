create table stated_payouts (
    race_id varchar not null,
    bet_type varchar not null,
    selection varchar not null,
    payout double not null,
    import_no integer,
    given_race_id varchar
);

comment on table stated_payouts is 'What each import said, for the races and bet types of which two give the payouts.';
comment on column stated_payouts.race_id is 'As in payouts.';
comment on column stated_payouts.bet_type is 'As in payouts.';
comment on column stated_payouts.selection is 'As in payouts.';
comment on column stated_payouts.payout is 'As in payouts.';
comment on column stated_payouts.import_no is 'As in payouts.';
comment on column stated_payouts.given_race_id is 'As in payouts.';
