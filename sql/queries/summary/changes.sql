-- One row per model and market in which it was found to have changed, with the code of what showed it.
-- Reads: models, state_periods.
select model, market, changed_on, max(state_periods.change) as change
from models
inner join state_periods using (model, market, changed_on)
where state_periods.change is not null
group by model, market, changed_on
order by model, market
