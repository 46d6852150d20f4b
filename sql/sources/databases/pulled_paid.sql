-- One row per paid horse, from the latest payout record of its race.
-- Reads: pulled_payouts.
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
select
    race_id, horse_no, win as win_payout,
    if(count(place) over (partition by race_id) > 1, place, null) as place_payout
from by_horse
