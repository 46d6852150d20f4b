-- Give stored rows their new race. Where two forms of an id now share a key, the later import stays.
update predictions set race_id = moved_ids.race_id
from moved_ids
where predictions.import_no = moved_ids.import_no and predictions.given_race_id = moved_ids.given_race_id;

update odds set race_id = moved_ids.race_id
from moved_ids
where coalesce(odds.import_no, 0) = moved_ids.import_no and odds.given_race_id = moved_ids.given_race_id;

create or replace temp table shared_races as
select race_id from matched_ids
where race_id in (select race_id from moved_ids)
group by race_id
having count(distinct given_race_id) > 1;

delete from predictions where rowid in (
    select rowid from predictions
    where race_id in (select race_id from shared_races)
    qualify row_number() over (partition by model, race_id, horse_no, predicted_at
        order by import_no desc, rowid desc) > 1
);

delete from odds where rowid in (
    select rowid from odds
    where race_id in (select race_id from shared_races)
    qualify row_number() over (partition by race_id, horse_no, observed_at order by import_no desc, rowid desc) > 1
);
