-- Refuse damaged race ids, and a table with no horse numbers.
-- Reads: incoming_ids.
select
    count(case
        when lower(id) in ('total', 'totals', 'sum', '合計', '総計')
            then refuse(row_no, 'race_id', id, 'delete the row of totals')
        when regexp_full_match(id, '(?i)\d([.,]\d+)?e\+\d+|\d{17,}\.0')
            or (
                regexp_full_match(id, date_digits() || '(' || jra_codes() || '|' || local_codes() || ')\d{6}(\d\d)?')
                and (
                    id[15:16] = '00'
                    -- The last two of 18 digits are the horse's number, which is 00 only before the draw.
                    or (length(id) = 18 and coalesce(try_cast(id[17:18] as integer) <> highest, are_all_round))
                )
            )
            then refuse(
                    row_no, 'race_id', id,
                    'Excel, or storing it as a real number, has cut off its last digits. '
                    || 'Export it again with the ids as text'
                )
        when $needs_horse_no and not $has_horse_no and not ends_in_horse(id) then error($no_horse_no)
    end::varchar)
from (select *, bool_and(ends_with(id, '000')) over () as are_all_round from incoming_ids order by row_no) as ids
