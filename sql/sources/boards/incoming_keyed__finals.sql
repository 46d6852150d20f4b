-- The incoming final odds and payouts of single horses, with the key and content that all kinds of import share.
-- Reads: incoming_singles.
create or replace temp view incoming_keyed as
select
    *, holds as model, false as is_blank,
    (win_odds, place_odds_low, place_odds_high, win_payout, place_payout) as content
from incoming_singles
where moment is null
