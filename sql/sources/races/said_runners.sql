-- One row per import and runner of a touched race.
-- Reads: stated_races, stated_runners, touched_races.
create or replace temp view said_runners as
select races.race_id, races.is_pulled, races.has_winner, races.jra_day_key, stated_runners.*
from stated_runners
inner join (select * from stated_races semi join touched_races using (race_id)) as races
    using (import_no, given_race_id)
