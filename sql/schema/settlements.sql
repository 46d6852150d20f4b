create table settlements (
    race_id varchar not null,
    race_date date not null,
    market varchar not null,
    bet_type varchar not null,
    selection varchar not null,
    returned double not null
);

comment on table settlements is 'One row per settled race, bet type and selection that was paid, and one for all its other selections. A race whose returns are unknown has none.';
comment on column settlements.race_id is 'As in races.';
comment on column settlements.race_date is 'The day of the race.';
comment on column settlements.market is 'As in calibrated.';
comment on column settlements.bet_type is 'win, place, quinella, wide, exacta, trio or trifecta.';
comment on column settlements.selection is 'As in bets, or others.';
comment on column settlements.returned is 'What a bet of 1 returned, before any commission. A bet on a scratched horse is refunded instead.';
