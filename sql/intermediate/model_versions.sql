-- One row per model, with the day of its last change however long ago, as in state_days.version.
-- Reads: models, state_periods.
create or replace temp view model_versions as
select model, coalesce(max(first_day) filter (where state_periods.change is not null), date '1970-01-01') as version
from models
left join state_periods using (model)
group by model
