-- Add the pulled snapshots. Earlier ones stay, though the source may have overwritten them.
-- Reads: pulled_prices.
create or replace temp table changed_prices as
select * from pulled_prices
except
select race_id, horse_no, observed_at, win_odds, place_odds_low, place_odds_high, is_withdrawn
from odds
where race_id in (select race_id from pulled_prices);

delete from odds using changed_prices as changed
where odds.race_id = changed.race_id and odds.horse_no = changed.horse_no and odds.observed_at = changed.observed_at;

insert into odds by name select *, race_id as given_race_id from changed_prices order by race_id, observed_at, horse_no;

drop table temp.changed_prices;
