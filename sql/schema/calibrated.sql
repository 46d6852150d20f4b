create table calibrated (
    model varchar not null,
    race_id varchar not null,
    race_date date not null,
    horse_no integer not null,
    p_raw double,
    p_win double,
    p_market double,
    p_odds_only double,
    p_blend double,
    win_odds double,
    odds_basis varchar,
    odds_observed_at timestamp,
    ev_raw double,
    ev_model double,
    ev double,
    ev_low double,
    ev_high double,
    stake double,
    p_place double,
    ev_place double,
    won boolean,
    win_return double,
    placed boolean,
    place_return double,
    fit_id varchar,
    saw_later_races boolean not null,
    note varchar,
    note_codes varchar,
    is_verified boolean,
    verdict varchar,
    commission double,
    ev_live double,
    ev_place_low double,
    ev_place_high double,
    stake_place double,
    market varchar,
    place_odds double
);

comment on table calibrated is 'One row per model and starter that it predicted, settled or upcoming. Scratched horses have none.';
comment on column calibrated.model is 'The model''s name.';
comment on column calibrated.race_id is 'As in races.';
comment on column calibrated.race_date is 'The day of the race.';
comment on column calibrated.horse_no is 'The horse''s number.';
comment on column calibrated.p_raw is 'The model''s win probability as given. Top-3 values are divided by their race''s sum; scores go through a softmax.';
comment on column calibrated.p_win is 'The win probability calibrated from the model alone. Sums to 1 over a race and keeps the model''s order.';
comment on column calibrated.p_market is '1 / win_odds, scaled to sum to 1 over the race.';
comment on column calibrated.p_odds_only is 'p_market corrected for the favourite-longshot bias: what the model has to beat.';
comment on column calibrated.p_blend is 'The win probability from model and odds together. The odds'' own unless is_verified.';
comment on column calibrated.win_odds is 'The price used.';
comment on column calibrated.odds_basis is 'Whether that price is pre_race or final.';
comment on column calibrated.odds_observed_at is 'When a pre-race price was seen, if known.';
comment on column calibrated.ev_raw is 'p_raw * win_odds: the textbook EV before calibration. Do not bet on it.';
comment on column calibrated.ev_model is 'p_win * win_odds: the textbook EV after calibration. Do not bet on it.';
comment on column calibrated.ev is 'What a win bet of 1 should return at settlement, stake included. The column to bet on.';
comment on column calibrated.ev_low is 'The low end of a 95% interval for ev, from the uncertainty of the fits.';
comment on column calibrated.ev_high is 'The high end of that interval.';
comment on column calibrated.stake is 'The share of the bankroll for a win bet: its part of fractional Kelly over all of the race''s bets, within the daily limit. 0 unless ev_low > 1 and verdict is edge or unproven.';
comment on column calibrated.p_place is 'The probability of a paid place, by the finishing order and without the place odds. From the model alone where there is no ev.';
comment on column calibrated.ev_place is 'What a place bet of 1 should return at settlement, given the place pool''s own odds. NULL without them.';
comment on column calibrated.won is 'Whether the horse finished first, dead heats included. NULL while upcoming.';
comment on column calibrated.win_return is 'What a win bet of 1 returned. NULL while upcoming.';
comment on column calibrated.placed is 'Whether the horse took a paid place. NULL while upcoming or if unknown.';
comment on column calibrated.place_return is 'What a place bet of 1 returned. NULL while upcoming or if unknown.';
comment on column calibrated.fit_id is 'The row of fits behind p_win.';
comment on column calibrated.saw_later_races is 'Whether p_win was cross-fitted, and so is no fair backtest.';
comment on column calibrated.note is 'Why a value is NULL or weaker than usual.';
comment on column calibrated.note_codes is 'The same as codes, parted by spaces. Match on these: the words may change.';
comment on column calibrated.is_verified is 'Whether the race''s predictions are known to be made without its result. If not, ev is the odds'' own.';
comment on column calibrated.verdict is 'The model''s verdict on the morning of the race.';
comment on column calibrated.commission is 'The share of winnings that ev, ev_place and the returns are net of.';
comment on column calibrated.ev_live is 'What stakes and the verdict rest on. It is ev, but final odds are shrunk like a price seen odds.minutes_before_post ahead.';
comment on column calibrated.ev_place_low is 'The low end of a 95% interval for ev_place, from the uncertainty of the fits.';
comment on column calibrated.ev_place_high is 'The high end of that interval.';
comment on column calibrated.stake_place is 'The share of the bankroll for a place bet, on the terms of stake. NULL without ev_place.';
comment on column calibrated.market is 'The race''s market: jra, nar, banei, hong_kong, other, or what races.market states.';
comment on column calibrated.place_odds is 'The low end of the place odds used.';
