-- One row per model with races from $from_date whose runners are surely not the whole field, and one with no model for
-- the races that are so for all. A few unknown horses are taken as scratched.
-- Reads: predictions, runners, staged_races, staged_starters.
with races as (select race_id, race_no, n_starters from staged_races where race_date >= $from_date),

incomplete as (
    select model, race_no
    from predictions
    inner join races using (race_id)
    anti join (select race_id, horse_no from runners semi join races using (race_id)) using (race_id, horse_no)
    group by model, race_no, n_starters
    having count(distinct horse_no) >= greatest(n_starters / 2, 3)
    union
    select null, race_no from staged_starters where has_unknown_priced and won is null
)

select model, list(race_no) as race_nos from incomplete group by model
