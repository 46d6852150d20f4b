-- moved_ids: the stored ids that now belong to another race.
create or replace temp table moved_ids as select * from matched_ids where race_id != stored_race_id;

select count(*) as moves from moved_ids
