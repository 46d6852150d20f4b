-- One row per model and race from $from_date, with a hash of its predictions.
-- Reads: ensemble_members, predictions, staged_races.
create or replace temp table race_digests as
select model, race_id, sum(hash(hash(horse_no, kind, value, predicted_at, received_at))) as digest
from predictions
semi join (select * from staged_races where race_date >= $from_date) using (race_id)
anti join ensemble_members using (model)
group by model, race_id
