-- One row per horse of a batch of odds records. A record is one horse's, or holds 28 in JV-Data's packed blocks:
-- horse 2, odds 4, popularity 2 for win; horse 2, low 4, high 4, popularity 2 for place.
-- Reads: given_cells, pulled_races.
create or replace temp table pulled_batch as
with records as (
    select * from jv_records('given_cells', $is_local) where stage is distinct from 9
),

horses as (
    select race_id, stage, announced, places_key, horse_no, win_odds, place_low, place_high, null_is_withdrawn
    from records
    where not $is_packed
    union all
    select
        race_id, stage, announced, places_key, win_block[1:2], win_block[3:6],
        if(place_block[1:2] = win_block[1:2], place_block[3:6], null),
        if(place_block[1:2] = win_block[1:2], place_block[7:10], null),
        null
    from (
        select
            *, substr(win_blocks, slot * 8 + 1, 8) as win_block,
            substr(place_blocks, slot * 12 + 1, 12) as place_block
        from records cross join range(28) as slots (slot)
        where $is_packed
    )
)

select
    race_id,
    horses.stage,
    $freshness::tinyint as freshness,
    try_cast(horse_no as double)::integer as horse_no,
    -- Odds from the close of betting on (status 3 and later) must never pass for a price seen before the race.
    case
        when announced = '00000000' then null
        when coalesce(horses.stage, 1) < 3 or jv_announced(race_date, announced) > post_time
            then jv_announced(race_date, announced)
    end as observed_at,
    case when places_key in ('0', '2', '3') then places_key::integer end as places_paid,
    jv_odds(race_id, win_odds) as win_odds,
    jv_odds(race_id, place_low) as place_odds_low,
    jv_odds(race_id, place_high) as place_odds_high,
    jv_shows_withdrawn(horses.win_odds) as is_withdrawn,
    null_is_withdrawn is not null and horses.win_odds is null as may_be_withdrawn
from horses inner join pulled_races using (race_id)
where try_cast(horse_no as double) > 0
