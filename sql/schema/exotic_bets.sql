create table exotic_bets (
    model varchar not null,
    race_id varchar not null,
    race_date date not null,
    bet_type varchar not null,
    selection varchar not null,
    p double not null,
    odds double,
    ev double not null,
    ev_low double not null,
    ev_high double not null,
    stake double not null,
    returned double,
    market varchar not null,
    ev_live double,
    odds_basis varchar,
    odds_observed_at timestamp,
    commission double
);

comment on table exotic_bets is 'The rows of bets for the five exotic types.';
comment on column exotic_bets.model is 'The model''s name.';
comment on column exotic_bets.race_id is 'As in races.';
comment on column exotic_bets.race_date is 'The day of the race.';
comment on column exotic_bets.bet_type is 'quinella, wide, exacta, trio or trifecta.';
comment on column exotic_bets.selection is 'The horses, as 7 or 3-7-12: in finishing order for exacta and trifecta, otherwise ascending.';
comment on column exotic_bets.p is 'The chance that it is paid, given the model and this pool''s own odds. For place, p_place.';
comment on column exotic_bets.odds is 'The price used; the low end of a range.';
comment on column exotic_bets.ev is 'What a bet of 1 should return at settlement, stake included.';
comment on column exotic_bets.ev_low is 'The low end of a 95% interval for ev, from the uncertainty of the fits.';
comment on column exotic_bets.ev_high is 'The high end of that interval.';
comment on column exotic_bets.stake is 'The share of the bankroll: fractional Kelly over all of the race''s bets, within the daily limit.';
comment on column exotic_bets.returned is 'What a bet of 1 returned. NULL while upcoming or if unknown.';
comment on column exotic_bets.market is 'As in calibrated.';
comment on column exotic_bets.ev_live is 'ev, but with final odds shrunk as a live price would be. NULL for place.';
comment on column exotic_bets.odds_basis is 'Whether the price is pre_race or final.';
comment on column exotic_bets.odds_observed_at is 'When a pre-race price was seen, if known.';
comment on column exotic_bets.commission is 'As in calibrated.';
