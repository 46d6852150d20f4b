-- Give each renamed race its new id everywhere, and mark both ids as touched.
-- Reads: renamed_races.
-- Changes: forward_record, races, runners, state_offers, stated_races, touched_races.
update stated_races as own set race_id = new_id from renamed_races as renamed
where own.given_race_id = renamed.given_race_id and own.race_id = old_id;

insert into touched_races select unnest([old_id, new_id]) from renamed_races;

create or replace temp table vacated as
select old_id, min(new_id) as new_id from renamed_races
where old_id not in (select race_id from stated_races)
group by old_id;

update races set race_id = new_id from vacated where race_id = old_id;

update runners set race_id = new_id from vacated where race_id = old_id;

update forward_record set race_id = new_id from vacated where race_id = old_id;

update state_offers set race_id = new_id from vacated where race_id = old_id;

drop table temp.vacated;
