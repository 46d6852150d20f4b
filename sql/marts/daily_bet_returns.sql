-- One row per market, bet type, record, EV column, threshold and race day of $model, from $from_date on.
-- Reads: scored_bets, scored_starters, staged_forward_bets, staged_races, staged_record, staged_starters.
delete from daily_bet_returns where model = $model and race_date >= $from_date;

insert into daily_bet_returns by name
with published as materialized (
    select
        false as is_forward, race_no,
        win_odds, p_place, ev_raw, ev_model, ev, ev_live, ev_place, win_return, place_return
    from scored_starters
    where p_win is not null
    union all
    select
        true, starters.race_no,
        win_odds, p_place, ev_raw, ev_model, ev, null, ev_place,
        net_return(win_return, coalesce(commission, 0)), net_return(place_return, coalesce(commission, 0))
    from staged_record
    inner join staged_starters as starters using (race_id, horse_no)  -- A horse scratched since was refunded.
    where model = $model and starters.race_date >= $from_date and p_win is not null
),

-- Numbers group much faster than text, so the columns go by their place in a list until the end, and exotics by tens.
offers as (
    select is_forward, race_no, 1 as column_no, ev_raw as promise, win_return as paid, win_odds as price
    from published
    union all
    select is_forward, race_no, 2, ev_model, win_return, win_odds from published
    union all
    select is_forward, race_no, 3, ev, win_return, win_odds from published
    union all
    select is_forward, race_no, 4, ev_live, win_return, win_odds from published
    union all
    select is_forward, race_no, 5, ev_place, place_return, ev_place / p_place from published
    union all
    select
        false, race_no, unnest([3, 4]) + 10 * list_position($exotics, bet_type), unnest([ev, ev_live]), returned, ev / p
    from scored_bets
    where greatest(ev, ev_live) > 1
    union all
    select true, race_no, 3 + 10 * list_position($exotics, bet_type), ev, returned, odds
    from settled('staged_forward_bets')
    where model = $model and race_date >= $from_date and list_contains($exotics, bet_type) and not is_refunded
),

by_race as (
    select
        is_forward, column_no, threshold, race_no,
        count(*) as bets,
        count(*) filter (where paid > 0) as hits,
        sum(promise) as promised,
        sum(paid) as returned,
        sum(price) as odds
    from offers
    inner join (select unnest($thresholds)::double as threshold) on promise > threshold
    where paid is not null and promise > list_min($thresholds) and (column_no < 10 or threshold >= 1)
    group by is_forward, column_no, threshold, race_no
)

select
    $model as model,
    if(is_forward, 'forward', 'backtest') as record,
    ['ev_raw', 'ev_model', 'ev', 'ev_live', 'ev_place'][column_no % 10] as ev_column,
    coalesce($exotics[nullif(column_no // 10, 0)], if(column_no = 5, 'place', 'win')) as bet_type,
    threshold,
    market,
    race_date,
    sum(bets) as bets,
    sum(hits) as hits,
    sum(promised) as total_promised,
    sum(returned) as total_returned,
    sum(odds) as total_odds,
    sum(by_race.bets * by_race.bets) as bets_squared,
    sum(returned * returned) as returned_squared,
    sum(by_race.bets * returned) as bets_by_returned
from by_race
inner join staged_races using (race_no)
group by is_forward, column_no, threshold, market, race_date;
