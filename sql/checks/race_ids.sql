-- Refuse damaged race ids, and a table with no horse numbers.
-- Reads: incoming_ids.
select
    count(case
        when lower(id) in ('total', 'totals', 'sum', '合計', '総計')
            then refuse(row_no, 'race_id', id, 'delete the row of totals')
        when regexp_full_match(id, '(?i)\d([.,]\d+)?e\+\d+')
            or (
                regexp_matches(id, '^(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(0[1-9]|10)\d{4}(00|1000$)')
                -- Horse 00 of race 10 is real before the draw.
                and (id[15:16] = '00' or highest > 0 or (highest is null and are_all_round))
            )
            then refuse(
                    row_no, 'race_id', id,
                    'Excel, or storing it as a real number, has cut off its last digits. '
                    || 'Export it again with the ids as text'
                )
        when not $has_horse_no and not ends_in_horse(id) then error($no_horse_no)
    end::varchar)
from (select *, bool_and(ends_with(id, '000')) over () as are_all_round from incoming_ids order by row_no) as ids
