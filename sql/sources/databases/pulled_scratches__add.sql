-- Decode one batch of notices of a scratch or an exclusion.
-- Reads: given_cells.
insert into pulled_scratches
select race_id, stage, $freshness, jv_number(race_id, 'horse number', horse_no)
from jv_records('given_cells', $is_local)
