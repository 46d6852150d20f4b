create table state_bet_bins (
    model varchar not null,
    market varchar not null,
    bet_type varchar not null,
    race_date date not null,
    bin integer not null,
    n double not null,
    total_p double not null,
    total_p_squared double not null,
    hits double not null,
    total_hit_p double not null,
    n_races double not null,
    total_log_loss double not null
);

comment on table state_bet_bins is 'Internal: sums over all selections per model, market, exotic bet type, race day and half-decade of probability.';
comment on column state_bet_bins.model is 'The model''s name.';
comment on column state_bet_bins.market is 'As in calibrated.';
comment on column state_bet_bins.bet_type is 'quinella, wide, exacta, trio or trifecta.';
comment on column state_bet_bins.race_date is 'The day of the race.';
comment on column state_bet_bins.bin is '0 is the highest.';
comment on column state_bet_bins.n is 'The selections.';
comment on column state_bet_bins.total_p is 'The sum of their probabilities.';
comment on column state_bet_bins.total_p_squared is 'The sum of their squares.';
comment on column state_bet_bins.hits is 'The selections that came in.';
comment on column state_bet_bins.total_hit_p is 'The sum of their probabilities.';
comment on column state_bet_bins.n_races is 'The same selections, with each race counting once.';
comment on column state_bet_bins.total_log_loss is 'The sum of -ln(p) over them, likewise.';
