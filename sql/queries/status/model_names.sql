-- One row per model, whether or not it has been through a run.
-- Reads: models, predictions.
select model from predictions
union
select model from models order by model
