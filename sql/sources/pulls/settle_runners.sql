-- One row per runner, and the races that have a winner.
delete from pulled_runners where rowid in (
    select rowid
    from pulled_runners
    semi join (select race_id, horse_no from pulled_runners group by all having count(*) > 1) using (race_id, horse_no)
    qualify row_number() over (partition by race_id, horse_no
        order by stage desc, freshness desc, finish_pos, horse_name) > 1
);

create or replace temp table pulled_settled as
select race_id from pulled_runners where finish_pos = 1
union
select race_id from runners where finish_pos = 1 and race_id in (select race_id from pulled_races);
