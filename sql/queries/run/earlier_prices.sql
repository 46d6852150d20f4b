-- One row per settled starter and band of price ages, from the race's latest snapshot in that band before the cut-off.
-- Reads: odds, staged_races, staged_starters.
with aged as (
    select
        odds.*,
        epoch(races.starts_at - odds.observed_at) / 60 as age,
        len(list_filter($age_bands, lambda edge: edge <= age)) - 1 as band
    from odds
    inner join staged_races as races using (race_id)
    where
        races.is_settled and races.race_date >= $from_date
        and odds.observed_at <= races.cut_off and odds.win_odds is not null
),

latest as (
    select aged.*, starters.starter_no, count(*) over snapshot > count(starter_no) over snapshot as prices_a_scratch
    from aged
    semi join (select race_id, min(age) as age from aged group by race_id, band) using (race_id, age)
    left join staged_starters as starters using (race_id, horse_no)
    window snapshot as (partition by race_id, band)
)

select
    starter_no,
    band,
    age,
    win_odds,
    if(prices_a_scratch, null, place_odds_low) as place_low,
    if(prices_a_scratch, null, place_odds_high) as place_high
from latest
where starter_no is not null
