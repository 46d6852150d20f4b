-- One row per horse of an incoming board or set of payouts, with the race id to be matched.
-- Reads: incoming_boards, incoming_imports.
create or replace temp view given_rows as
select
    import_no, holds as model, given_race_id, null::varchar as race_id,
    unnest(if(horses = [], [1], horses)) as horse_no  -- A refund names none, and every race has a first.
from incoming_boards inner join incoming_imports using (import_no)
