-- Merge incoming_races and incoming_runners into races and runners, touching only rows that differ.

select error(format('{} is stored as a netkeiba id and given as a date id, or the reverse: two different races.',
    race_id))
from incoming_races as incoming inner join races using (race_id)
where incoming.jra_day_key[9:10] != races.jra_day_key[9:10];

-- A JRA race that is stored under another form of its id takes the new one, unless it has the 16-digit key.
create or replace temp table renamed_races as
select
    if(length(races.race_id) = 16, incoming.race_id, races.race_id) as old_id,
    if(length(races.race_id) = 16, races.race_id, incoming.race_id) as new_id
from incoming_races as incoming
inner join races on incoming.jra_day_key = races.jra_day_key and incoming.race_id != races.race_id
where coalesce(incoming.jra_meeting_key = races.jra_meeting_key, true);

update races set race_id = new_id from renamed_races where race_id = old_id;
update runners set race_id = new_id from renamed_races where race_id = old_id;
update forward_record set race_id = new_id from renamed_races where race_id = old_id;
update incoming_races set race_id = new_id from renamed_races where race_id = old_id;
update incoming_runners set race_id = new_id from renamed_races where race_id = old_id;

create or replace temp table stored_runners as
select * from runners where race_id in (select race_id from incoming_races);

-- A card that arrives after the result does not undo it.
create or replace temp table kept_results as
select distinct race_id from stored_runners
where
    finish_pos = 1
    and race_id in (select race_id from incoming_runners where status = 'entered')
    and race_id not in (select race_id from incoming_runners where finish_pos = 1);

delete from incoming_runners
where race_id in (select race_id from kept_results) and (status = 'entered' or $are_whole);

-- What the new row leaves out of a race is kept.
create or replace temp table changed_races as
select
    incoming.race_id,
    incoming.race_date,
    coalesce(incoming.post_time, if(races.race_date = incoming.race_date, races.post_time, null)) as post_time,
    coalesce(incoming.venue, races.venue) as venue,
    coalesce(incoming.surface, races.surface) as surface,
    coalesce(incoming.distance_m, races.distance_m) as distance_m,
    coalesce(incoming.going, races.going) as going,
    coalesce(incoming.places_paid, races.places_paid) as places_paid,
    coalesce(incoming.jra_day_key, races.jra_day_key) as jra_day_key,
    coalesce(incoming.jra_meeting_key, races.jra_meeting_key) as jra_meeting_key,
    $are_whole or coalesce(races.is_pulled, false) as is_pulled
from incoming_races as incoming
left join races on incoming.race_id = races.race_id
except
select
    race_id, race_date, post_time, venue, surface, distance_m, going, places_paid, jra_day_key, jra_meeting_key,
        is_pulled
from races
where race_id in (select race_id from incoming_races);

delete from races where race_id in (select race_id from changed_races);
insert into races by name select * from changed_races order by race_date, race_id;

create or replace temp macro runner_values(r) as (
    r.horse_name, r.status, r.finish_pos, r.win_odds, r.place_odds_low, r.place_odds_high, r.win_payout, r.place_payout
);

create or replace temp table outdated_runners as
select stored.race_id, stored.horse_no
from stored_runners as stored
left join incoming_runners as incoming on stored.race_id = incoming.race_id and stored.horse_no = incoming.horse_no
where if(
    incoming.race_id is null,
    $are_whole and stored.race_id not in (select race_id from kept_results),
    runner_values(stored) is distinct from runner_values(incoming)
);

delete from runners using outdated_runners as outdated
where runners.race_id = outdated.race_id and runners.horse_no = outdated.horse_no;

insert into runners by name
select * from incoming_runners
anti join (
    select race_id, horse_no from stored_runners except select race_id, horse_no from outdated_runners
) using (race_id, horse_no)
order by race_id, horse_no;

select error(format('race {} has {} runners, more than the limit of {}.', race_id, count(*), $max_runners))
from runners
where race_id in (select race_id from incoming_races)
group by race_id
having count(*) > $max_runners;

drop table incoming_runners;
drop table stored_runners;

select
    (select count(*) from kept_results) as kept_results,
    exists (from imports) as has_imports,
    exists (from changed_races) as has_changed,
    exists (from renamed_races) as has_renamed
