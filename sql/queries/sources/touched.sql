-- One row: whether any race is touched, and the first day among them.
-- Reads: races, touched_races.
select count(*) > 0 as has_any, min(race_date) as first_day from touched_races left join races using (race_id)
