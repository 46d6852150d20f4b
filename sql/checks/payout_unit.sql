-- Refuse payouts that are for another stake than they were read for. The final odds tell, or else their own median.
-- Reads: boards, incoming_amounts, incoming_imports, incoming_keys, matched_ids, runners.
with paid as (
    select import_no, race_id, bet_type, row_no, code, amount
    from incoming_amounts
    inner join incoming_keys using (key_no)
    inner join matched_ids using (import_no, given_race_id)
    where code > 0
),

paid_codes as (select race_id, bet_type, list(distinct code) as codes from paid group by all),

final_odds as (
    select race_id, bet_type, unnest(codes) as code, unnest(prices) as price
    from (
        select
            race_id, bet_type, codes,
            list_transform(codes, lambda one: odds[list_position(selections, one)]) as prices
        from boards
        inner join paid_codes using (race_id, bet_type)
        where observed_at is null
    )
    union all
    select race_id, 'win', horse_no, win_odds from runners semi join paid using (race_id)
),

judged as (
    select
        import_no,
        coalesce($payout_per::integer, 100) as stake,
        median(amount / price) / 100 as by_odds,
        median(amount / usual_payout) as by_size,
        -- A few races may all go to favourites, though none returns less than its stake. Over 50 local races
        -- by_size was never under 0.39, and JRA's payouts for a bet of 10 would give 0.17.
        case
            when by_odds is not null then by_odds not between 1 / $IMPOSSIBLE_PAYOUT_RATIO and $IMPOSSIBLE_PAYOUT_RATIO
            when median(amount) < 100 then true
            else $payout_per::integer is null and count(distinct race_id) >= 50 and by_size not between 0.25 and 5
        end as is_wrong,
        coalesce(min(row_no) filter (where price is not null), min(row_no)) as row_no
    from paid
    inner join selection_shapes() using (bet_type)
    left join final_odds using (race_id, bet_type, code)
    group by import_no
)

select
    error(format(
        '{0}: row {1}: {2}, the payouts look like those of a bet of {3}, not of a bet of {4}. '
        || 'If so, give --payout-per {3}.{5}',
        source, row_no, if(by_odds is null, 'by their median', 'beside the final odds'),
        greatest(10 ** least(round(log10(stake * coalesce(by_odds, by_size))), 6), 1)::integer, stake,
        if(by_odds is null and $payout_per::integer is null, ' If not, give --payout-per 100.', '')
    ))
from judged inner join incoming_imports using (import_no)
where is_wrong
