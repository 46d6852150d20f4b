-- Add the incoming odds. Those that share a key with others are merged afterwards.
-- Reads: incoming_news.
insert into odds by name
select
    race_id, horse_no, moment as observed_at, win_odds, place_odds_low, place_odds_high, is_withdrawn,
    given_race_id, import_no
from incoming_news
order by race_id, moment, horse_no
