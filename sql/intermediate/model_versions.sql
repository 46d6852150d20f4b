-- One row per model and market, with the day of its last change however long ago, as in state_days.version.
-- Reads: models, state_periods.
create or replace temp view model_versions as
select model, market, coalesce(max(state_periods.changed_on), date '1970-01-01') as version
from models
left join state_periods using (model, market)
group by model, market
