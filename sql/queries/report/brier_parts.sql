-- One row per model and probability.
-- Reads: brier_parts.
select * from brier_parts order by model, probability
