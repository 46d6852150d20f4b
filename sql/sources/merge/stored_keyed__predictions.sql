-- One row per prediction in use and per contested one, keyed as the incoming ones are.
-- Reads: predictions, stated_predictions.
create or replace temp view stored_keyed as
select *, predicted_at as moment, (kind::enum('win', 'top3', 'score'), value) as content
from (
    select *, true as is_live from predictions
    union all
    select *, false as is_live from stated_predictions
)
