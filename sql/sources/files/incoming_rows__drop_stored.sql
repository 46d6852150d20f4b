-- Drop the incoming rows that are stored already.
-- Reads: incoming_imports, incoming_keyed, stored_overlap.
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

drop table temp.incoming_same;
