-- One row per pulled price that is new or differs.
-- Reads: pulled_prices, stored_keyed.
create or replace temp table changed_prices as
select * from pulled_prices
except
select race_id, horse_no, observed_at, win_odds, place_odds_low, place_odds_high, is_withdrawn
from stored_keyed
where import_no is null and race_id in (select race_id from pulled_prices)
