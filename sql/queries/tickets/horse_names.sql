-- One row per named horse of an open race.
-- Reads: card_races, runners.
select race_id, horse_no::varchar as horse_no, horse_name
from runners
semi join card_races using (race_id)
where horse_name is not null
