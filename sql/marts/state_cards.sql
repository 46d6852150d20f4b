-- One row per recent race with no winner that $model has been scored on.
-- Reads: card_fingerprints, staged_races.
delete from state_cards
where
    model = $model
    and race_id not in (select race_id from staged_races where race_date < $from_date and not has_result);

insert into state_cards
select model, race_id, fingerprint
from card_fingerprints
semi join staged_races using (race_id)
where model = $model and race_date >= $from_date;
