-- One row per settled starter and band of price ages, from the race's latest sound snapshot in that band before the
-- cut-off.
-- Reads: book_prices, books, staged_races, staged_starters.
with latest as (
    select
        race_id,
        book_at,
        prices_a_scratch,
        price_age(book_at, imported_at, races.starts_at, races.clock_lead) as age,
        len(list_filter($age_bands, lambda edge: edge <= age)) - 1 as band
    from (select * from books where doubt is null and isfinite(book_at))
    inner join staged_races as races using (race_id)
    where races.is_settled and races.race_date >= $from_date and book_at <= races.cut_off
    qualify book_at = max(book_at) over (partition by race_id, band)
)

select
    starter_no,
    band,
    age,
    win_odds,
    if(prices_a_scratch, null, place_odds_low) as place_low,
    if(prices_a_scratch, null, place_odds_high) as place_high
from latest
inner join book_prices using (race_id, book_at)
inner join staged_starters using (race_id, horse_no)
