-- Keep every price of a contested race, before any is replaced.
-- Reads: contested_races, odds.
insert into stated_odds
select live.*
from odds as live
semi join contested_races using (race_id)
anti join stated_odds as kept
    on
        live.race_id = kept.race_id and live.horse_no = kept.horse_no and live.observed_at = kept.observed_at
        and live.import_no is not distinct from kept.import_no
