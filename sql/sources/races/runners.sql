-- Replace the runners that differ. If the incoming races $are_whole, also delete those that they lack.
-- Reads: incoming_runners, kept_results, stored_runners.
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
    select race_id, horse_no from stored_runners
    except
    select race_id, horse_no from outdated_runners
) using (race_id, horse_no)
order by race_id, horse_no;

drop table temp.outdated_runners;
