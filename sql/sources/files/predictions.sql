-- Store the incoming predictions in place of those with the same key.
-- Reads: incoming_keyed, replaced_rows.
delete from predictions where rowid in (select stored_row from replaced_rows);

insert into predictions by name
select model, race_id, horse_no, kind, value, predicted_at, given_race_id, import_no
from incoming_keyed
order by model, race_id, horse_no, predicted_at;  -- A run reads one model at a time.;
