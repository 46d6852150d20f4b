-- One row per model and market in which it was found to have changed.
-- Reads: models.
select model, market, changed_on, change from models where changed_on is not null order by model, market
