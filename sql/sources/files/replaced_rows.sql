-- One row per stored row that an incoming one replaces.
-- The same id as written is the same key too, even if it was read the other way before.
-- Reads: incoming_keyed, stored_overlap.
create or replace temp table replaced_rows as
select stored.stored_row
from (select *, unnest([race_id, given_race_id]) as id from stored_overlap) as stored
semi join (select *, unnest([race_id, given_race_id]) as id from incoming_keyed) as incoming
    on
        stored.model = incoming.model and stored.id = incoming.id and stored.horse_no = incoming.horse_no
        and stored.moment is not distinct from incoming.moment
        and (stored.race_id = incoming.race_id or stored.given_race_id = incoming.given_race_id)
