-- Replace the doubts from $from_date on, in words.
-- Reads: books, race_fields, races, result_doubts.
delete from doubts
where
    race_id not in (select race_id from races)
    or (code <> 'time_zone' and race_id in (select race_id from race_fields where race_date >= $from_date));

insert into doubts
with found as (
    select
        race_id,
        case book_at when card_time() then 'card odds' when final_time() then 'final odds' else 'snapshot' end
            as subject,
        real_time(book_at) as observed_at,
        doubt as code,
        if(doubt = 'unusual_book', books.book, n_priced) as found,
        if(doubt = 'unusual_book', usual_book, n_starting) as expected
    from books
    inner join race_fields using (race_id)
    where doubt is not null
    union all by name
    select * from result_doubts
)

select
    race_id, race_date, subject, observed_at, horse_no, code,
    replace(
        replace($texts[list_position($codes, code)], '{found}', coalesce(printf('%g', round(found, 2)), '')),
        '{expected}', coalesce(printf('%g', round(expected, 2)), 'not yet known')
    )
from found
inner join race_fields using (race_id)
order by race_date, race_id, subject, observed_at;
