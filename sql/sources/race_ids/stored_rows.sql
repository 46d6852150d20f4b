-- One row per stored prediction, price, or horse of a board or payout, in use or contested, that has the race id as it
-- was written.
-- Reads: boards, odds, payouts, predictions, stated_boards, stated_finals, stated_odds, stated_payouts,
-- stated_predictions.
create or replace temp view stored_rows as
with all_boards as (
    select * from boards
    union all
    select * from stated_boards
),

all_payouts as (
    select * from payouts
    union all
    select * from stated_payouts
)

select coalesce(import_no, 0) as import_no, coalesce(model, '') as model, given_race_id, race_id, horse_no
from (
    select * from predictions
    union all by name
    select * from stated_predictions
    union all by name
    select * from odds
    union all by name
    select * from stated_odds
    union all by name
    select *, holds as model from stated_finals
    union all by name
    select import_no, 'boards' as model, given_race_id, race_id, unnest(horses) as horse_no from all_boards
    union all by name
    select
        import_no, 'payouts' as model, given_race_id, race_id,
        unnest(string_split(replace(selection, 'none', '1'), '-'))::integer as horse_no
    from all_payouts
)
where given_race_id is not null
