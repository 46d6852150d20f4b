-- One row per model, with the hash of the settings behind its rows.
-- Reads: models.
select distinct model, settings_digest from models
