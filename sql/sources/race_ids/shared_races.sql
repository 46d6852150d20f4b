-- One row per race that two forms of an id now lead to.
-- Reads: matched_ids, moved_ids.
create or replace temp table shared_races as
select race_id from matched_ids
where race_id in (select race_id from moved_ids)
group by race_id
having count(distinct given_race_id) > 1
