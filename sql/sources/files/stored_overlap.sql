-- One row per stored prediction or price of an incoming race.
-- Reads: imports, matched_ids, stored_keyed.
create or replace temp view stored_overlap as
select stored_keyed.*, imports.id_form
from stored_keyed left join imports using (import_no)
where race_id in (select race_id from matched_ids) or given_race_id in (select given_race_id from matched_ids)
