-- Replace the races that have changed.
-- Reads: changed_races.
delete from races where race_id in (select race_id from changed_races);

insert into races by name select * from changed_races order by race_date, race_id;
