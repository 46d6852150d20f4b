-- Leave one row per race: that of the later stage, then the fresher.
create or replace temp table pulled_races as
select * from pulled_races qualify row_number() over (partition by race_id order by stage desc, freshness desc) = 1
