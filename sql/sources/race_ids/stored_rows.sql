-- One row per stored prediction or price, in use or contested, that has the race id as it was written.
-- Reads: odds, predictions, stated_odds, stated_predictions.
create or replace temp view stored_rows as
select coalesce(import_no, 0) as import_no, coalesce(model, '') as model, given_race_id, race_id, horse_no
from (
    select * from predictions
    union all by name
    select * from stated_predictions
    union all by name
    select * from odds
    union all by name
    select * from stated_odds
)
where given_race_id is not null
