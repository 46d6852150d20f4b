-- The incoming odds with the key and content that all kinds of import share.
-- Reads: incoming_rows, matched_ids.
create or replace temp view incoming_keyed as
select *, '' as model, false as is_blank, (win_odds, place_odds_low, place_odds_high, is_withdrawn) as content
from incoming_rows inner join matched_ids using (import_no, given_race_id)
