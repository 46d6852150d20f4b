-- One row per race from $from_date: the book that bets are judged by, the closing one, and that from before the day's
-- first race. A sound book outranks any other; then a snapshot from before the cut-off is judged by, and final odds
-- close.
-- Reads: books, result_doubts, staged_races.
create or replace temp table staged_books as
with known as (
    select
        race_id,
        book_at,
        first_cut_off,
        if(book_at = final_time() and disputed.race_id is not null, 'payout_mismatch', books.doubt) as doubt,
        not has_result or book_at <= cut_off or book_at = final_time() as is_in_time
    from books
    inner join staged_races using (race_id)
    left join (select distinct race_id from result_doubts where code = 'payout_mismatch') as disputed using (race_id)
    where is_settled or book_at <> final_time()  -- On the day that a run is as of, final odds are not known yet.
)

select
    race_id,
    arg_max(book_at, (doubt is null, isfinite(book_at), book_at)) filter (where is_usable(doubt) and is_in_time)
        as seen_at,
    arg_max(book_at, (doubt is null, book_at)) filter (where is_usable(doubt)) as closed_at,
    max(book_at) filter (where doubt is null and book_at <= first_cut_off) as morning_at,
    bool_or(book_at = final_time() and is_usable(doubt)) as has_usable_final_odds,
    seen_at is null and bool_or(is_in_time) as has_only_doubtful_odds,
    bool_or(doubt = 'unknown_horse') and not bool_or(doubt is null and isfinite(book_at)) as has_unknown_priced
from known
group by race_id
