-- Store the incoming predictions in place of those with the same key.
-- Reads: incoming_keyed, replaced_rows.

-- A value that comes again keeps the time when it first came.
create or replace temp table first_received as
select model, race_id, horse_no, predicted_at, value, min(received_at) as received_at
from predictions
where rowid in (select stored_row from replaced_rows)
group by all;

delete from predictions where rowid in (select stored_row from replaced_rows);

insert into predictions by name
select
    new.model, new.race_id, new.horse_no, kind, new.value, new.predicted_at, given_race_id, import_no,
    if(first_received.model is null, $now, first_received.received_at) as received_at
from incoming_keyed as new
left join first_received
    on
        new.model = first_received.model and new.race_id = first_received.race_id
        and new.horse_no = first_received.horse_no and new.value = first_received.value
        and new.predicted_at is not distinct from first_received.predicted_at
order by new.model, new.race_id, new.horse_no, new.predicted_at;  -- A run reads one model at a time.

drop table temp.first_received;
