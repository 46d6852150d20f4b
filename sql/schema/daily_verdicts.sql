create table daily_verdicts (
    model varchar not null,
    race_date date not null,
    version date not null,
    verdict varchar not null,
    reason varchar not null,
    allows_stake boolean not null,
    allows_place_stake boolean not null,
    odds_basis varchar,
    n_races bigint not null,
    n_verified bigint not null,
    adds_to_odds boolean not null,
    gain double,
    gain_low double,
    gain_high double,
    random_log_loss double,
    bets bigint not null,
    promised double,
    returned double,
    returned_low double,
    returned_high double,
    bets_borne_out boolean,
    market varchar,
    bet_type varchar not null default 'win'
);

comment on table daily_verdicts is 'One row per model, market, bet type and race day: the verdict once that day''s results are in. The next race day''s stakes follow it.';
comment on column daily_verdicts.model is 'The model''s name.';
comment on column daily_verdicts.race_date is 'The race day.';
comment on column daily_verdicts.version is 'The day of the change that began the history behind the day''s fit; 1970-01-01 before any.';
comment on column daily_verdicts.verdict is 'As in verdicts.';
comment on column daily_verdicts.reason is 'As in verdicts.';
comment on column daily_verdicts.allows_stake is 'As in verdicts.';
comment on column daily_verdicts.allows_place_stake is 'The same, unless its place bets have fallen short of their promise.';
comment on column daily_verdicts.odds_basis is 'As in verdicts.';
comment on column daily_verdicts.n_races is 'As in verdicts.';
comment on column daily_verdicts.n_verified is 'As in verdicts.';
comment on column daily_verdicts.adds_to_odds is 'As in verdicts.';
comment on column daily_verdicts.gain is 'As in verdicts.';
comment on column daily_verdicts.gain_low is 'As in verdicts.';
comment on column daily_verdicts.gain_high is 'As in verdicts.';
comment on column daily_verdicts.random_log_loss is 'The mean log of the field size.';
comment on column daily_verdicts.bets is 'As in verdicts.';
comment on column daily_verdicts.promised is 'As in verdicts.';
comment on column daily_verdicts.returned is 'As in verdicts.';
comment on column daily_verdicts.returned_low is 'As in verdicts.';
comment on column daily_verdicts.returned_high is 'As in verdicts.';
comment on column daily_verdicts.bets_borne_out is 'As in verdicts.';
comment on column daily_verdicts.market is 'As in calibrated.';
comment on column daily_verdicts.bet_type is 'win, or an exotic type from its first settled board on.';
