create table state_offers (
    model varchar not null,
    race_id varchar not null,
    amount double not null,
    is_followed boolean
);

comment on table state_offers is 'Internal: one row per model and race for which a stake was published while it could be bet. It counts toward the daily limit.';
comment on column state_offers.model is 'The model''s name.';
comment on column state_offers.race_id is 'As in races.';
comment on column state_offers.amount is 'The stakes of all bet types together.';
comment on column state_offers.is_followed is 'Whether those stakes were ever tickets.';
