create table verdicts (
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
    market varchar
);

comment on table verdicts is 'One row per model and market, as it is since its last change: does it add anything to the odds, and do its bets pay?';
comment on column verdicts.model is 'The model''s name.';
comment on column verdicts.verdict is 'edge; unproven (it adds to the odds, but its bets have shown no clear profit); unverified (it seems to, on races that it may have been trained on); no edge; or too few races.';
comment on column verdicts.explanation is 'The verdict in a sentence.';
comment on column verdicts.n_races is 'The settled races behind gain: the verified ones if they show a gain, and else all with an ev, taken at their word.';
comment on column verdicts.adds_to_odds is 'Whether gain_low is above 0, gain at least 0.0005, and its total a likelihood ratio of 20.';
comment on column verdicts.gain is 'The winner log loss of the odds alone less that of the blend, both at final odds where they are known.';
comment on column verdicts.gain_low is 'The low end of a 95% interval for gain.';
comment on column verdicts.gain_high is 'The high end of that interval.';
comment on column verdicts.delta_r2 is 'Benter''s gain in R squared: gain over the winner log loss of picking at random.';
comment on column verdicts.delta_r2_low is 'The low end of a 95% interval for delta_r2.';
comment on column verdicts.delta_r2_high is 'The high end of that interval.';
comment on column verdicts.bets is 'The settled win bets with ev_live > 1.';
comment on column verdicts.promised is 'Their mean ev_live.';
comment on column verdicts.returned is 'Their mean return.';
comment on column verdicts.returned_low is 'The low end of a 95% interval for returned.';
comment on column verdicts.returned_high is 'The high end of that interval.';
comment on column verdicts.bets_borne_out is 'True if they clearly made a profit, else false if they clearly fell short of the promise, NULL if it is too early to say.';
comment on column verdicts.reason is 'The grounds, as a code: profit, luck, unverified, too_few, adds_nothing, no_bets, short, faded, lost_lately or short_forward.';
comment on column verdicts.allows_stake is 'Whether the verdict is edge or unproven. No other gets a stake.';
comment on column verdicts.n_verified is 'The settled races with an ev whose predictions are known to be made without the result.';
comment on column verdicts.odds_basis is 'The prices that the bets were judged at: pre_race, final (shrunk as in calibrated.ev_live) or mixed.';
comment on column verdicts.since is 'The last change of the model, if any. Earlier races do not count.';
comment on column verdicts.market is 'As in calibrated. A model is calibrated and judged in each market separately.';
