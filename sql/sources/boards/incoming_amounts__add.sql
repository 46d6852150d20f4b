-- Add the prices or payouts of one batch of cells. Each spelling of a selection is read only once.
-- Reads: given_cells, incoming_rows.
insert into incoming_amounts
with keys as (
    select row_no as key_row, key_no from incoming_rows
    where import_no = $import_no and is_read and row_no >= $first_row
),

given as materialized (
    select
        key_no,
        row_no,
        bet_type,
        -- A column that the bet type does not need may hold 0.
        coalesce(selection, concat_ws('-', first, nullif(second, '0'), nullif(third, '0'))) as written,
        coalesce(odds, payout) as cell,
        odds_high,
        as_number(cell) as amount,
        as_number(odds_high) as high
    from given_cells inner join keys using (key_row)
    where amount is distinct from 0 and cell is not null or written = 'refund'
),

spellings as (
    select
        *,
        regexp_replace(regexp_replace(written, '\.0\b', '', 'g'), '(-0+)+$', '') as plain,
        regexp_matches(written, '(?i)^[34]\d{4}$|\d{4}[-/]|\d/\d|\d月|\d-[a-z]{3}|[a-z]{3}-\d') as is_date,
        case
            when regexp_full_match(plain, '\d\d?(-\d\d?)*') then string_split(plain, '-')
            -- A number has lost its leading zero. Beyond any real field, it is Excel's number for a day.
            when regexp_full_match(plain, '[1-9]([0-2]\d){1,2}') then regexp_extract_all('0' || plain, '\d\d')
            when regexp_full_match(plain, '(\d\d){2,3}')
                then regexp_extract_all(regexp_replace(plain, '(00)+$', ''), '\d\d')
        end::integer[] as horses
    from (select bet_type, written, min(row_no) as row_no from given group by all)
    inner join selection_shapes() using (bet_type)
),

codes as (
    select
        bet_type,
        written,
        case
            when $what = 'payouts' and regexp_full_match(plain, 'none|refund|0+') then 0
            when written = 'refund' then null
            when len(horses) = n_horses and list_unique(horses) = n_horses and list_min(horses) > 0
                then code_of_horses(if(is_ordered, horses, list_sort(horses)))
            else refuse(row_no, 'selection', written, case
                    when is_date and (horses is null or n_horses < 3)
                        then 'Excel has turned it into a date. Export it again with the selections as text'
                    when horses is null or list_min(horses) = 0
                        then 'write the horses'' numbers, such as ' || array_to_string([3, 7, 12][:n_horses], '-')
                    when len(horses) <> n_horses then format('a selection for {} has {} horse', bet_type, n_horses)
                        || if(n_horses > 1, 's', '')
                    else 'it has a horse twice'
                end)
        end as code
    from spellings
)

select
    key_no,
    row_no,
    code,
    case
        when written = 'refund' then null
        when $what = 'payouts' then checked_payout(row_no, 'payout', cell, amount)
        when amount between 1 and 1e7 then amount
        else refuse(row_no, 'odds', cell, 'write decimal odds of 1 or more, with no thousands separator')
    end,
    case
        when high between amount and 1e7 then high
        when odds_high is not null and coalesce(high, 1) <> 0
            then refuse(row_no, 'odds_high', odds_high, 'write decimal odds that are no lower than ' || cell)
    end
from given inner join codes using (bet_type, written)
where code is not null
