-- Add the prices or payouts of one batch of cells. Each spelling of a selection is read only once.
-- Reads: given_cells, incoming_rows.
insert into incoming_amounts
with keys as (
    select row_no as key_row, key_no from incoming_rows
    where import_no = $import_no and is_read and row_no >= $first_row
),

cells as (
    select
        key_no,
        row_no,
        bet_type,
        coalesce(selection, concat_ws('-', first, second, third)) as written,
        coalesce(odds, payout) as cell,
        odds_high,
        as_number(cell) as amount,
        as_number(odds_high) as high
    from given_cells inner join keys using (key_row)
),

given as materialized (
    select * from cells where (cell is not null and coalesce(amount, 1) <> 0) or written = 'refund'
),

spellings as (
    select
        *,
        regexp_replace(written, '\.0\b', '', 'g') as plain,
        horses_of_text(plain) as horses,
        -- Excel's number for a day has five digits.
        regexp_matches(written, '(?i)^[34]\d{4}$|\d{4}[-/]|\d/\d|\d月|\d-[a-z]{3}|[a-z]{3}-\d') as may_be_date
    from (select bet_type, written, min(row_no) as row_no from given group by all)
    inner join selection_shapes() using (bet_type)
),

codes as (
    select
        bet_type,
        written,
        case
            when $what = 'payouts' and regexp_full_match(plain, 'none|refund|0+(-0+)*') then 0
            else selection_code(horses, n_horses, is_ordered)
        end as code,
        case
            when may_be_date and (horses is null or n_horses < 3)
                then 'Excel has turned it into a date. Export it again with the selections as text'
            when horses is null or list_min(horses) = 0
                then 'write the horses'' numbers, such as ' || array_to_string(list_slice([3, 7, 12], 1, n_horses), '-')
            when len(horses) <> n_horses
                then 'a selection for ' || bet_type || ' has ' || ['one horse', 'two horses', 'three horses'][n_horses]
            else 'it has a horse twice'
        end as fault
    from spellings
)

select
    key_no,
    row_no,
    coalesce(code, refuse(row_no, 'selection', written, fault)),
    case
        when written = 'refund' then null
        when $what = 'payouts' and amount > 0 and amount <= 1e9 then amount
        when $what = 'payouts' then checked_payout(row_no, 'payout', cell, amount)
        when amount between 1 and 1e7 then amount
        else refuse(row_no, 'odds', cell, 'write decimal odds of 1 or more, with no thousands separator')
    end,
    case
        when high between amount and 1e7 then high
        when odds_high is not null and coalesce(high, 1) <> 0
            then refuse(row_no, 'odds_high', odds_high, 'write decimal odds that are no lower than ' || cell)
    end,
    -- JV-Data pads its tenths to four digits or more.
    case
        when $what = 'payouts' then null
        when contains(cell, '.') or strlen(cell) < 4 then false
        when starts_with(cell, '0') then true
    end
from given inner join codes using (bet_type, written)
