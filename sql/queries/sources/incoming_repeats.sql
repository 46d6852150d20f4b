-- One row: whether an import gives some key twice.
-- Reads: incoming_groups.
select count(*) > 0 as has_any
from (
    select 1 from incoming_groups
    group by import_no, model, race_id, moment
    having sum(n_rows) > bit_count(bit_or(horses))
)
