-- One row per settled starter and band of price ages, from the race's latest snapshot in that band before the cut-off.
-- Reads: odds, staged_races, staged_starters.
with aged as (
    select
        odds.race_id,
        odds.horse_no,
        odds.win_odds,
        epoch(races.starts_at - odds.observed_at) / 60 as age,
        len(list_filter($age_bands, lambda edge: edge <= age)) - 1 as band
    from odds
    inner join staged_races as races using (race_id)
    where
        races.is_settled and races.race_date >= $from_date
        and odds.observed_at <= races.cut_off and odds.win_odds is not null
)

select staged_starters.starter_no, aged.band, aged.win_odds, aged.age
from aged
semi join (select race_id, min(age) as age from aged group by race_id, band) using (race_id, age)
inner join staged_starters using (race_id, horse_no)
