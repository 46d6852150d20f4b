-- The incoming results with the key and content that all kinds of import share.
-- Reads: incoming_rows.
create or replace temp view incoming_keyed as
select
    *,
    given_race_id as race_id,
    '' as model,
    (
        race_date, horse_name, status, finish_pos, win_odds, place_odds_low, place_odds_high, win_payout,
        place_payout
    ) as content
from incoming_rows
