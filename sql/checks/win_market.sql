-- Refuse winners and losers that are those of a place market, which Betfair publishes under the same column names.
-- Reads: incoming_rows.
select
    error(
        'most races have several winners, as in a place market. Load the file of the win market.'
        || max(excel_hint(given_race_id))
    )
from (
    select given_race_id, count(*) filter (where finish_pos = 1) as n_winners, sum(1 / win_odds) as book
    from incoming_rows
    where import_no = $import_no
    group by given_race_id
    having n_winners > 0
)
having avg((n_winners > 1)::integer) > 0.5 and (count(*) > 2 or median(book) > 1.6)
