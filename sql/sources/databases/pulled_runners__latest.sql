-- Leave one row per runner: that of the later stage, then the fresher.
delete from pulled_runners where rowid in (
        select rowid
        from pulled_runners
        semi join
            (select race_id, horse_no from pulled_runners group by all having count(*) > 1)
            using (race_id, horse_no)
        qualify row_number() over (
                partition by race_id, horse_no
                order by stage desc, freshness desc, finish_pos asc, horse_name asc
            ) > 1
    )
