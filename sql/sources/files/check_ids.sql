-- Refuse one import's damaged ids, part horse numbers from race ids, and note how 12-digit ids can be read.
create or replace temp table incoming_ids as
select given_race_id as id, min(row_no) as row_no, min(horse_no) as lowest, max(horse_no) as highest
from incoming_rows
where import_no = $import_no
group by given_race_id;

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
        when not $has_horse_no and not (length(id) in (10, 18) and regexp_matches(id, '\d\d$')
            and meeting_key(id[:-3]) is not null)
            then error(
                'no column horse_no. Name it with `columns: {horse_no: NAME}` in the source, '
                || 'or --columns.horse_no NAME.'
            )
    end::varchar)
from (from incoming_ids order by row_no);

-- TARGET's ids of 10 and 18 characters end in the horse's number.
update incoming_rows
set horse_no = right(given_race_id, 2)::integer, given_race_id = given_race_id[:-3]
where import_no = $import_no and (
    select bool_and(coalesce(
        length(id) in (10, 18)
        and meeting_key(id[:-3]) is not null
        and (not $has_horse_no or (lowest = highest and try_cast(right(id, 2) as integer) = lowest)),
        false
    ))
    from incoming_ids
);

-- Number 0 is JRA's entry before the draw, left beside the horse's numbered row.
select refuse(row_no, 'horse_no', '0', 'numbers start at 1')
from incoming_ids
where lowest = 0 and coalesce(day_key(id), meeting_key(id)) is null;

delete from incoming_rows where horse_no = 0;

update incoming_imports
set id_form = (
    select coalesce($id_form, case
        when count(day_key(id)) + count(meeting_key(id)) = 0 then null
        when count(day_key(id)) < count(*) and count(meeting_key(id)) = count(*) then 'netkeiba'
        when count(meeting_key(id)) < count(*) and count(day_key(id)) = count(*) then 'date'
        else 'either'
    end)
    from incoming_ids
    where length(id) = 12
)
where import_no = $import_no;
