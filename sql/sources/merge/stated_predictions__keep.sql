-- Keep every prediction of a contested race, before any is replaced.
-- Reads: contested_races, predictions.
insert into stated_predictions
select live.*
from predictions as live
semi join contested_races using (model, race_id)
anti join stated_predictions as kept
    on
        live.model = kept.model and live.race_id = kept.race_id and live.horse_no = kept.horse_no
        and live.predicted_at is not distinct from kept.predicted_at
        and live.import_no is not distinct from kept.import_no
