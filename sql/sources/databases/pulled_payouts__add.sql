-- Decode one batch of payout records, a row for each slot in use. Horse 00 marks a void or special payout.
-- Reads: given_cells.
insert into pulled_payouts
select race_id, stage, $freshness, is_win, jv_number(race_id, 'horse number', horse), jv_number(race_id, 'payout', pay)
from (
    select
        race_id,
        stage,
        unnest([true, true, true, false, false, false, false, false]) as is_win,
        unnest([
            win_horse_1, win_horse_2, win_horse_3,
            place_horse_1, place_horse_2, place_horse_3, place_horse_4, place_horse_5
        ]) as horse,
        unnest([
            win_pay_1, win_pay_2, win_pay_3, place_pay_1, place_pay_2, place_pay_3, place_pay_4,
            place_pay_5
        ]) as pay
    from jv_records('given_cells', $is_local)
    where stage is distinct from 9
)
where try_cast(horse as double) > 0
