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
    bets_borne_out boolean
);

comment on table verdicts is 'One row per model: does it add anything to the odds, and do its bets pay?';
comment on column verdicts.model is 'The model''s name.';
comment on column verdicts.verdict is 'edge, unproven (it adds to the odds, but its bets have shown no clear profit), no edge, or too few races.';
comment on column verdicts.explanation is 'The verdict in a sentence.';
comment on column verdicts.n_races is 'The settled races with a p_blend.';
comment on column verdicts.adds_to_odds is 'Whether gain_low is above 0, and gain at least 0.0005.';
comment on column verdicts.gain is 'The winner log loss of p_odds_only less that of p_blend.';
comment on column verdicts.gain_low is 'The low end of a 95% interval for gain.';
comment on column verdicts.gain_high is 'The high end of that interval.';
comment on column verdicts.delta_r2 is 'Benter''s gain in R squared: gain over the winner log loss of picking at random.';
comment on column verdicts.delta_r2_low is 'The low end of a 95% interval for delta_r2.';
comment on column verdicts.delta_r2_high is 'The high end of that interval.';
comment on column verdicts.bets is 'The settled bets with ev > 1.';
comment on column verdicts.promised is 'Their mean ev.';
comment on column verdicts.returned is 'Their mean return.';
comment on column verdicts.returned_low is 'The low end of a 95% interval for returned.';
comment on column verdicts.returned_high is 'The high end of that interval.';
comment on column verdicts.bets_borne_out is 'True if they clearly made a profit, else false if they clearly fell short of the promise, NULL if it is too early to say.';
