-- One row per record, EV column, threshold and race day of $model, from $from_date on.
-- Reads: scored_starters, staged_record, staged_starters.
delete from daily_returns where model = $model and race_date >= $from_date;

insert into daily_returns by name
with published as (
    select
        false as is_forward, race_no, race_date,
        win_odds, p_place, ev_raw, ev_model, ev, ev_live, ev_place, win_return, place_return
    from scored_starters
    where p_win is not null
    union all
    select
        true, starters.race_no, starters.race_date,
        win_odds, p_place, ev_raw, ev_model, ev, null, ev_place,
        net_return(win_return, coalesce(commission, 0)), net_return(place_return, coalesce(commission, 0))
    from staged_record
    inner join staged_starters as starters using (race_id, horse_no)  -- A horse scratched since was refunded.
    where model = $model and starters.race_date >= $from_date and p_win is not null
),

-- Numbers group much faster than text, so the columns go by their place in the list until the end.
offers as (
    select
        is_forward, race_no, race_date,
        unnest([1, 2, 3, 4, 5]) as column_no,
        unnest([ev_raw, ev_model, ev, ev_live, ev_place]) as promise,
        if(column_no = 5, place_return, win_return) as paid,
        if(column_no = 5, promise / p_place, win_odds) as price
    from published
    where greatest(ev_raw, ev_model, ev, ev_live, ev_place) > list_min($thresholds)
),

by_race as (
    select
        is_forward, column_no, threshold, race_date,
        count(*) as bets,
        sum((paid > 0)::integer) as hits,
        sum(promise) as promised,
        sum(paid) as returned,
        sum(price) as odds
    from offers
    inner join (select unnest($thresholds)::double as threshold) on promise > threshold
    where paid is not null
    group by is_forward, column_no, threshold, race_date, race_no
)

select
    $model as model,
    if(is_forward, 'forward', 'backtest') as record,
    ['ev_raw', 'ev_model', 'ev', 'ev_live', 'ev_place'][column_no] as ev_column,
    threshold,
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
group by is_forward, column_no, threshold, race_date;
