create table bet_verdicts (
    model varchar not null,
    verdict varchar not null,
    explanation varchar not null,
    n_races bigint not null,
    adds_to_odds boolean not null,
    gain double,
    gain_low double,
    gain_high double,
    delta_r2 double,
    delta_r2_low double,
    delta_r2_high double,
    bets bigint not null,
    promised double,
    returned double,
    returned_low double,
    returned_high double,
    bets_borne_out boolean,
    reason varchar,
    allows_stake boolean,
    n_verified bigint,
    odds_basis varchar,
    since date,
    market varchar,
    bet_type varchar not null
);

comment on table bet_verdicts is 'One row per model, market and bet type with odds. An exotic type must clear a higher bar the more types are tried.';
comment on column bet_verdicts.model is 'As in verdicts.';
comment on column bet_verdicts.verdict is 'As in verdicts.';
comment on column bet_verdicts.explanation is 'As in verdicts.';
comment on column bet_verdicts.n_races is 'As in verdicts.';
comment on column bet_verdicts.adds_to_odds is 'As in verdicts.';
comment on column bet_verdicts.gain is 'As in verdicts.';
comment on column bet_verdicts.gain_low is 'As in verdicts.';
comment on column bet_verdicts.gain_high is 'As in verdicts.';
comment on column bet_verdicts.delta_r2 is 'As in verdicts.';
comment on column bet_verdicts.delta_r2_low is 'As in verdicts.';
comment on column bet_verdicts.delta_r2_high is 'As in verdicts.';
comment on column bet_verdicts.bets is 'As in verdicts.';
comment on column bet_verdicts.promised is 'As in verdicts.';
comment on column bet_verdicts.returned is 'As in verdicts.';
comment on column bet_verdicts.returned_low is 'As in verdicts.';
comment on column bet_verdicts.returned_high is 'As in verdicts.';
comment on column bet_verdicts.bets_borne_out is 'As in verdicts.';
comment on column bet_verdicts.reason is 'As in verdicts.';
comment on column bet_verdicts.allows_stake is 'As in verdicts.';
comment on column bet_verdicts.n_verified is 'As in verdicts.';
comment on column bet_verdicts.odds_basis is 'As in verdicts.';
comment on column bet_verdicts.since is 'As in verdicts.';
comment on column bet_verdicts.market is 'As in verdicts.';
comment on column bet_verdicts.bet_type is 'win, place, quinella, wide, exacta, trio or trifecta.';
