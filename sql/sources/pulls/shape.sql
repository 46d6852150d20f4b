-- incoming_races and incoming_runners from the decoded records; races that the source has withdrawn are deleted.
create or replace temp table pulled_paid as
with latest as (
    select * from pulled_payouts qualify rank() over (partition by race_id order by stage desc, freshness desc) = 1
),

by_horse as (
    select race_id, horse_no, max(payout) filter (where is_win) as win, max(payout) filter (where not is_win) as place
    from latest
    group by race_id, horse_no
)

-- A place bet pays two horses or more. One alone is a row from an importer that dropped the others.
select race_id, horse_no, win as win_payout,
    if(count(place) over (partition by race_id) > 1, place, null) as place_payout
from by_horse;

delete from pulled_finals where rowid in (
    select rowid
    from pulled_finals
    semi join (select race_id, horse_no from pulled_finals group by all having count(*) > 1) using (race_id, horse_no)
    qualify row_number() over (partition by race_id, horse_no order by stage desc, observed_at desc, freshness) > 1
);

create or replace temp table incoming_runners as
select
    race_id,
    horse_no,
    horse_name,
    coalesce(mishap, if(is_settled, 'finished', 'entered')) as status,
    if(is_settled, finish_pos, null) as finish_pos,
    if(has_run, coalesce(runner.win_odds, final.win_odds), null) as win_odds,
    if(has_run, final.place_odds_low, null) as place_odds_low,
    if(has_run, final.place_odds_high, null) as place_odds_high,
    if(is_settled, win_payout, null) as win_payout,
    if(is_settled, place_payout, null) as place_payout
from (
    select *, is_settled and mishap is distinct from 'scratched' as has_run
    from pulled_runners
    inner join (
        select race_id, race_id in (select race_id from pulled_runners where finish_pos = 1) as is_settled
        from pulled_races
    ) using (race_id)
) as runner
left join pulled_finals as final using (race_id, horse_no)
left join pulled_paid using (race_id, horse_no);

create or replace temp table incoming_races as
select
    race.* exclude (stage, freshness),
    places.places_paid,
    race_id[1:10] || race_id[15:16] as jra_day_key,
    race_id[1:4] || race_id[9:16] as jra_meeting_key
from pulled_races as race
left join (
    select race_id, arg_max(places_paid, (stage, places_paid)) as places_paid
    from pulled_places
    where places_paid > 0 or race_id not in (select race_id from pulled_paid where place_payout is not null)
    group by race_id
) as places using (race_id)
where race_id in (select race_id from incoming_runners);

-- A race that the source no longer has is deleted, but not one from before its earliest: history outlives the source.
create or replace temp table removed_races as
select race_id from races
where
    race_id not in (select race_id from incoming_races)
    and (
        (jra_day_key in (select race_id[1:10] || race_id[15:16] from pulled_cancelled)
            and jra_day_key not in (select jra_day_key from incoming_races))
        or (
            is_pulled
            and race_id not in (select race_id from pulled_races)
            and race_date >= (
                select if(year($since::date) > 1900, $since::date, min(race_date)) from pulled_races having count(*) > 0
            )
        )
    );

delete from races where race_id in (select race_id from removed_races);
delete from runners where race_id in (select race_id from removed_races);
delete from odds where import_no is null and race_id in (select race_id from removed_races);

drop table pulled_runners;
drop table pulled_finals;

select
    (select count(*) from incoming_races) as races,
    (select count(*) from incoming_runners) as runners,
    (select count(*) from removed_races) as removed
