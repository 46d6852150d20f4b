-- One row per model, market and probability.
-- Reads: brier_parts.
select * from brier_parts order by model, probability
