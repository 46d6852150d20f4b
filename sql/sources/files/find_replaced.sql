-- Drop the incoming rows that are stored already, and list in replaced_rows the stored rows that the rest replace.
create or replace temp view stored_overlap as
select stored_keyed.*, imports.id_form
from stored_keyed left join imports using (import_no)
where race_id in (select race_id from matched_ids) or given_race_id in (select given_race_id from matched_ids);

create or replace temp table incoming_same as
select incoming.import_no, incoming.row_no
from (select incoming_keyed.*, id_form from incoming_keyed inner join incoming_imports using (import_no)) as incoming
semi join stored_overlap as stored
    on
        incoming.model = stored.model and incoming.race_id = stored.race_id and incoming.horse_no = stored.horse_no
        and incoming.moment is not distinct from stored.moment
        and incoming.content is not distinct from stored.content
        and incoming.id_form is not distinct from stored.id_form;

-- An import whose ids can be read either way is judged as a whole, so it is stored whole if any of it is new.
delete from incoming_same where import_no in (
    select import_no from incoming_rows anti join incoming_same using (import_no, row_no)
    where import_no in (select import_no from incoming_imports where id_form = 'either')
);

delete from incoming_rows using incoming_same
where incoming_rows.import_no = incoming_same.import_no and incoming_rows.row_no = incoming_same.row_no;

-- The same id as written is the same key too, even if it was read the other way before.
create or replace temp table replaced_rows as
select stored.stored_row
from (select *, unnest([race_id, given_race_id]) as id from stored_overlap) as stored
semi join (select *, unnest([race_id, given_race_id]) as id from incoming_keyed) as incoming
    on
        stored.model = incoming.model and stored.id = incoming.id and stored.horse_no = incoming.horse_no
        and stored.moment is not distinct from incoming.moment
        and (stored.race_id = incoming.race_id or stored.given_race_id = incoming.given_race_id);
