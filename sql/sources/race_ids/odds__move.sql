-- Give stored prices their new race. Where two forms of an id now share a key, the later import stays.
-- Reads: moved_ids, shared_races.
update odds set race_id = moved_ids.race_id
from moved_ids
where coalesce(odds.import_no, 0) = moved_ids.import_no and odds.given_race_id = moved_ids.given_race_id;

delete from odds where rowid in (
        select rowid from odds
        where race_id in (select race_id from shared_races)
        qualify row_number() over (partition by race_id, horse_no, observed_at order by import_no desc, rowid desc) > 1
    );
