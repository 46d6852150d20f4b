-- The incoming rows that are not stored already.
-- Reads: incoming_groups, incoming_keyed.
create or replace temp view incoming_news as
select incoming.*
from incoming_keyed as incoming
semi join incoming_groups as new
    on
        incoming.import_no = new.import_no and incoming.model = new.model
        and incoming.given_race_id = new.given_race_id and incoming.moment is not distinct from new.moment
