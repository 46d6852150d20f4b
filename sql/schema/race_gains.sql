create table race_gains (
    model varchar not null,
    race_id varchar not null,
    race_date date not null,
    is_verified boolean not null,
    gain double not null,
    claimed_gain double not null,
    is_at_final_odds boolean not null,
    random_log_loss double not null,
    market varchar,
    bet_type varchar not null default 'win'
);

comment on table race_gains is 'One row per model, bet type and settled race with an ev: what the model added to the odds, in log probability of the winner, at final odds where known.';
comment on column race_gains.model is 'The model''s name.';
comment on column race_gains.race_id is 'As in races.';
comment on column race_gains.race_date is 'The day of the race.';
comment on column race_gains.is_verified is 'As in calibrated.';
comment on column race_gains.gain is 'Of the blend that is fitted on verified races only. 0 unless is_verified.';
comment on column race_gains.claimed_gain is 'Of a blend that takes every prediction at its word.';
comment on column race_gains.is_at_final_odds is 'Whether its bets are judged at final odds, for want of an earlier price.';
comment on column race_gains.random_log_loss is 'The log of the field size.';
comment on column race_gains.market is 'As in calibrated.';
comment on column race_gains.bet_type is 'win, or an exotic type: then the gain is in the paid selection, beyond what that pool and the win odds say.';
