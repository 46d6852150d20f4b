-- One row per model and priced selection of any type.
-- Reads: calibrated, exotic_bets.
create or replace view bets as
select
    model, race_id, race_date, 'win' as bet_type, horse_no::varchar as selection, p_blend as p, win_odds as odds,
    ev, ev_low, ev_high, stake, win_return as returned, market, ev_live, odds_basis, odds_observed_at, commission
from calibrated
where ev is not null
union all
select
    model, race_id, race_date, 'place', horse_no::varchar, p_place, place_odds,
    ev_place, ev_place_low, ev_place_high, stake_place, place_return, market, null, odds_basis, odds_observed_at,
    commission
from calibrated
where ev_place is not null
union all
select * from exotic_bets;

comment on view bets is 'One row per model and priced selection of any type. A settled race keeps, of each exotic type, its best three and those with ev or ev_live above 1.';
comment on column bets.model is 'The model''s name.';
comment on column bets.race_id is 'As in races.';
comment on column bets.race_date is 'The day of the race.';
comment on column bets.bet_type is 'win, place, quinella, wide, exacta, trio or trifecta.';
comment on column bets.selection is 'The horses, as 7 or 3-7-12: in finishing order for exacta and trifecta, otherwise ascending.';
comment on column bets.p is 'The chance that it is paid, given the model and this pool''s own odds. For place, p_place.';
comment on column bets.odds is 'The price used; the low end of a range.';
comment on column bets.ev is 'What a bet of 1 should return at settlement, stake included.';
comment on column bets.ev_low is 'The low end of a 95% interval for ev, from the uncertainty of the fits.';
comment on column bets.ev_high is 'The high end of that interval.';
comment on column bets.stake is 'The share of the bankroll: fractional Kelly over all of the race''s bets, within the daily limit.';
comment on column bets.returned is 'What a bet of 1 returned. NULL while upcoming or if unknown.';
comment on column bets.market is 'As in calibrated.';
comment on column bets.ev_live is 'ev, but with final odds shrunk as a live price would be. NULL for place.';
comment on column bets.odds_basis is 'Whether the price is pre_race or final.';
comment on column bets.odds_observed_at is 'When a pre-race price was seen, if known.';
comment on column bets.commission is 'As in calibrated.';
