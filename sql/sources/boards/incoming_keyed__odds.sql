-- The incoming win and place odds that have a time, with the key and content that all kinds of import share.
-- Reads: incoming_singles.
create or replace temp view incoming_keyed as
select
    *, '' as model, false as is_blank, false as is_withdrawn,
    (win_odds, place_odds_low, place_odds_high, is_withdrawn) as content
from incoming_singles
where moment is not null
