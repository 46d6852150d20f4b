-- One row per model, market and bet type, in the order of $bet_types.
-- Reads: bet_verdicts.
select model, market, bet_type, verdict from bet_verdicts order by list_position($bet_types, bet_type)
