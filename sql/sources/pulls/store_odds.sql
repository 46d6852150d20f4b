-- Add the pulled snapshots to odds. Earlier ones stay, though the source may have overwritten them.
create or replace temp table pulled_prices as
select
    race_id,
    horse_no,
    observed_at,
    win_odds,
    place_odds_low,
    place_odds_high,
    -- jrvltsql's real columns hold NULL for a withdrawn horse, and 0 for one with no bets yet.
    is_withdrawn or (may_be_withdrawn and count(win_odds) over (partition by race_id, observed_at) > 0) as is_withdrawn
from thinned('pulled_odds', $cut_off)
semi join runners using (race_id, horse_no)
qualify row_number() over (partition by race_id, horse_no, observed_at
    order by stage desc, freshness desc, win_odds) = 1;

create or replace temp table changed_prices as
select * from pulled_prices
except
select race_id, horse_no, observed_at, win_odds, place_odds_low, place_odds_high, is_withdrawn
from odds
where race_id in (select race_id from pulled_prices);

delete from odds using changed_prices as changed
where odds.race_id = changed.race_id and odds.horse_no = changed.horse_no and odds.observed_at = changed.observed_at;

insert into odds by name select *, race_id as given_race_id from changed_prices order by race_id, observed_at, horse_no;

drop table pulled_odds;

select count(*) as prices from pulled_prices
