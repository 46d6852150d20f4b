-- One row per pulled board or set of payouts, with the record to take it from: the later stage, then the fresher.
-- Reads: pulled_amounts.
create or replace temp table chunk_boards as
select
    *, row_number() over () as board_no, null::integer as import_no, race_id as given_race_id,
    $bet_type::varchar as bet_type
from (
    select * from (select distinct race_id, observed_at, stage, freshness from pulled_amounts)
    qualify row_number() over (partition by race_id, observed_at order by stage desc, freshness desc) = 1
)
