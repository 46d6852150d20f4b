-- One row per calibrated model and market, with the days on which it changed.
-- Reads: models, state_periods.
select
    model,
    market,
    members,
    kind,
    method,
    array(
        select state_periods.changed_on - date '1970-01-01' from state_periods
        where state_periods.model = models.model and state_periods.market = models.market
            and state_periods.change is not null
    ) as changes
from models
where method is not null
order by model, market
