-- Refuse blank and damaged race ids.
-- Reads: incoming_ids.
select
    count(case
        when is_blank(id) then refuse(row_no, 'race_id', id, 'every row needs one')
        when lower(id) in ('total', 'totals', 'sum', '合計', '総計')
            then refuse(row_no, 'race_id', id, 'delete the row of totals')
        when regexp_full_match(id, '(?i)\d([.,]\d+)?e\+\d+')
            or (ends_with(day_key(id[1:16]), '00') and length(id) >= 16)
            then refuse(
                    row_no, 'race_id', id,
                    'Excel, or storing it as a real number, has cut off its last digits. '
                    || 'Export it again with the ids as text'
                )
        when not $has_horse_no and not (
                length(id) in (10, 18) and regexp_matches(id, '\d\d$')
                and meeting_key(id[:-3]) is not null
            )
            then error(
                    'no column horse_no. Name it with `columns: {horse_no: NAME}` in the source, '
                    || 'or --columns.horse_no NAME.'
                )
    end::varchar)
from (select * from incoming_ids order by row_no) as ids
