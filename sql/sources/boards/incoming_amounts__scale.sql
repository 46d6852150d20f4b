-- Convert one import's odds if they are in JV-Data's tenths, and its payouts to a stake of 100, which a refund returns.
create or replace temp table incoming_unit as
select
    case
        when bool_or(is_in_tenths) and bool_or(not is_in_tenths)
            then error(format(
                    'row {} has odds in tenths, such as 000035, and row {} has not. Write them all one way.',
                    min(row_no) filter (where is_in_tenths), min(row_no) filter (where not is_in_tenths)
                ))
        when bool_or(is_in_tenths and amount < 10)
            then refuse_row(min(row_no) filter (where amount < 10), 'its odds are in tenths, and so below 1.')
        else bool_or(is_in_tenths) is true
    end as is_in_tenths
from incoming_amounts
where key_no >= key_of($import_no, 0);

update incoming_amounts set amount = amount / 10, high = high / 10
where key_no >= key_of($import_no, 0) and (select is_in_tenths from incoming_unit);

update incoming_amounts set amount = coalesce(round(amount * 100 / coalesce($payout_per::integer, 100), 6), 100)
where $what = 'payouts' and key_no >= key_of($import_no, 0);

drop table temp.incoming_unit;
