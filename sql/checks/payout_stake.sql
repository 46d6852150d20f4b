-- The stake that one import's payouts are for: NULL if nothing tells. Refuse one that the winners' odds belie.
-- Reads: incoming_rows.
with sole_winners as (
    select max(win_payout / win_odds) as ratio, min(row_no) as row_no
    from incoming_rows
    where import_no = $import_no and (finish_pos = 1 or win_payout is not null)
    group by given_race_id
    having count(*) = 1
),

shown as (
    select
        case
            when median(ratio) between 0.8 and 1.25 then 1
            when median(ratio) between 8 and 12.5 then 10
            when median(ratio) between 80 and 125 then 100
        end as by_odds,
        min(row_no) as row_no
    from sole_winners
),

stated as (select *, coalesce($payout_per, if($has_any_unit, by_odds, 100)) as given from shown)

select
    case
        when by_odds <> given
            then refuse_row(row_no, format(
                    'beside the winners'' odds, the payouts look like those of a bet of {0}, not of a bet of {1}. '
                    || 'If the odds are right, give --payout-per {0}.', by_odds, given
                ))
        else given
    end as stake
from stated
