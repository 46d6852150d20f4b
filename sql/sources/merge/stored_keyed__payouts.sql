-- One row per race's payouts of a type, in use or contested, keyed as the incoming ones are.
-- Reads: payouts, stated_payouts.
create or replace temp view stored_keyed as
select
    import_no, given_race_id, race_id, bet_type as model, null::timestamp as moment, 0 as horse_no,
    list_sort(list_zip(list(selection), list(payout))) as content, is_live
from (
    select *, true as is_live from payouts
    union all
    select *, false as is_live from stated_payouts
)
group by import_no, given_race_id, race_id, bet_type, is_live
