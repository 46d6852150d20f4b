from brier_parts order by model, probability
