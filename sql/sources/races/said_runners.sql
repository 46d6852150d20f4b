-- One row per import and runner of a touched race.
-- Reads: merged_races, stated_finals, stated_races, stated_runners, touched_races.
create or replace temp view said_runners as
select races.race_id, races.is_pulled, races.has_winner, races.jra_day_key, false as is_final, stated_runners.*
from stated_runners
inner join (select * from stated_races semi join touched_races using (race_id)) as races
    using (import_no, given_race_id)
union all by name
select
    stated_finals.* exclude (holds), false as is_pulled, jra_day_key, true as is_final,
    count(win_payout) over (partition by import_no, race_id) > 0 as has_winner
from stated_finals
inner join merged_races using (race_id)
