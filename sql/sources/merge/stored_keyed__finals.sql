-- One row per horse of the files' final odds and payouts that are the last word on their race.
-- Reads: stated_finals, stated_races.
create or replace temp view stored_keyed as
select
    *, holds as model, null::timestamp as moment, true as is_live,
    (win_odds, place_odds_low, place_odds_high, win_payout, place_payout) as content
from stated_finals
left join (select race_id, max(import_no) as last_result from stated_races group by race_id) using (race_id)
qualify import_no = max(import_no) over (partition by race_id, holds) and import_no > coalesce(last_result, 0)
