-- One row per board in use and per contested one, keyed as the incoming ones are.
-- Reads: boards, stated_boards.
create or replace temp view stored_keyed as
select
    import_no, given_race_id, race_id, bet_type as model, observed_at as moment, 0 as horse_no, digest as content,
    is_live
from (
    select *, true as is_live from boards
    union all
    select *, false as is_live from stated_boards
)
