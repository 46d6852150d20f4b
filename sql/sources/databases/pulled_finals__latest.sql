-- Leave one row of final odds per runner.
delete from pulled_finals where rowid in (
        select rowid
        from pulled_finals
        semi join
            (select race_id, horse_no from pulled_finals group by all having count(*) > 1)
            using (race_id, horse_no)
        qualify row_number() over (partition by race_id, horse_no order by stage desc, observed_at desc, freshness asc)
            > 1
    )
