-- One row per race, with the cancelled and deleted ones set apart.
create or replace temp table pulled_races as
select * from pulled_races qualify row_number() over (partition by race_id order by stage desc, freshness desc) = 1;

create or replace temp table pulled_cancelled as select race_id, race_date from pulled_races where stage = 9;

delete from pulled_races where stage = 9;
