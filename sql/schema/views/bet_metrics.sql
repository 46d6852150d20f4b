-- One row per model, market and exotic bet type.
-- Reads: state_bet_bins.
create or replace view bet_metrics as
with bins as (
    select model, market, bet_type, sum(columns('^(n|n_races|hits|total_.*)$'))
    from state_bet_bins
    group by model, market, bet_type, bin
)

select
    model,
    market,
    bet_type,
    round(sum(bins.n_races))::bigint as n_races,
    sum(n)::bigint as n_selections,
    sum(total_log_loss) / sum(bins.n_races) as winner_log_loss,
    sum(total_p_squared - 2 * total_hit_p + hits) / sum(n) as brier,
    sum(abs(total_p - hits)) / sum(n) as ece
from bins
group by model, market, bet_type
order by model, market, bet_type;

comment on view bet_metrics is 'One row per model, market and exotic bet type, on the selections of bet_reliability.';
comment on column bet_metrics.model is 'The model''s name.';
comment on column bet_metrics.market is 'As in calibrated.';
comment on column bet_metrics.bet_type is 'quinella, wide, exacta, trio or trifecta.';
comment on column bet_metrics.n_races is 'The settled races.';
comment on column bet_metrics.n_selections is 'Their selections.';
comment on column bet_metrics.winner_log_loss is 'The mean of -ln(p) of the selection that came in.';
comment on column bet_metrics.brier is 'The mean squared error over all selections.';
comment on column bet_metrics.ece is 'The mean gap between promise and result over the half-decades.';
