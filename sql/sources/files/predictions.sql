-- Store the incoming predictions in place of those with the same key.
-- Reads: incoming_keyed, races, replaced_rows.

-- A value that comes again keeps the time when it first came.
create or replace temp table first_received as
select model, race_id, horse_no, predicted_at, value, min(received_at) as received_at
from predictions
where rowid in (select stored_row from replaced_rows)
group by all;

-- What was held before the post still counts, so a later value with no time cannot take its place.
create or replace temp table held_rows as
select predictions.rowid as stored_row
from predictions
inner join races using (race_id)
anti join (select * from incoming_keyed where predicted_at is null) using (model, race_id, horse_no, value)
where
    predictions.rowid in (select stored_row from replaced_rows) and predicted_at is null
    and received_at <= coalesce(post_time, race_date::timestamp) and coalesce(post_time, race_date + 1) < $now;

update predictions set predicted_at = received_at where rowid in (select stored_row from held_rows);

delete from predictions where rowid in (select stored_row from replaced_rows except select stored_row from held_rows);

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
drop table temp.held_rows;
