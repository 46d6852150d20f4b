-- One row: how far the inputs reach.
-- Reads: odds, open_races, races, runners.
select
    (
        select max(race_date)
        from races
        semi join (select * from runners where finish_pos = 1 or win_payout > 0) using (race_id)
    ) as last_result,
    (select max(observed_at) from odds) as last_odds,
    (select count(*) from open_races) as n_open_races,
    (select count(*) from open_races anti join odds using (race_id)) as n_unpriced
