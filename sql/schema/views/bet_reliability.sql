-- One row per model, market, exotic bet type and half-decade of probability.
-- Reads: state_bet_bins.
create or replace view bet_reliability as
select
    model,
    market,
    bet_type,
    if(bin = 13, 0, 10 ** (-(bin + 1) / 2)) as bin_low,
    10 ** (-bin / 2) as bin_high,
    sum(n)::bigint as count,
    sum(total_p) / sum(n) as mean_pred,
    sum(hits) / sum(n) as actual_rate,
    greatest(sqrt(sum(hits)) - 0.98, 0) ** 2 / sum(n) as ci_low,
    least((sqrt(sum(hits) + 1) + 0.98) ** 2 / sum(n), 1) as ci_high
from state_bet_bins
group by model, market, bet_type, bin
order by model, market, bet_type, bin;

comment on view bet_reliability is 'One row per model, market, exotic bet type and half-decade of the probabilities in combinations. Covers the types in betting.types, and races with a board.';
comment on column bet_reliability.model is 'The model''s name.';
comment on column bet_reliability.market is 'As in calibrated.';
comment on column bet_reliability.bet_type is 'quinella, wide, exacta, trio or trifecta.';
comment on column bet_reliability.bin_low is 'The bin''s lower edge.';
comment on column bet_reliability.bin_high is 'Its upper edge.';
comment on column bet_reliability.count is 'The settled selections in it.';
comment on column bet_reliability.mean_pred is 'Their mean probability.';
comment on column bet_reliability.actual_rate is 'The share that came in.';
comment on column bet_reliability.ci_low is 'The low end of a 95% interval for that share, by Poisson''s distribution.';
comment on column bet_reliability.ci_high is 'The high end of that interval.';
