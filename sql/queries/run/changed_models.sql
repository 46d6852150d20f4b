-- One row per model that was found to have changed.
-- Reads: models.
select model, changed_on, change from models where changed_on is not null order by model
