-- Give stored predictions their new race. Where two forms of an id now share a key, the later import stays.
-- Reads: moved_ids, shared_races.
update predictions set race_id = moved_ids.race_id
from moved_ids
where predictions.import_no = moved_ids.import_no and predictions.given_race_id = moved_ids.given_race_id;

delete from predictions where rowid in (
        select rowid from predictions
        where race_id in (select race_id from shared_races)
        qualify row_number() over (
                partition by model, race_id, horse_no, predicted_at
                order by import_no desc, rowid desc
            ) > 1
    );
