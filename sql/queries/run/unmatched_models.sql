-- One row per model none of whose predictions matches a runner.
-- Reads: staged_matches.
select model, example from staged_matches where n_unmatched = n_predictions
