-- One row per model, record, EV column, threshold and race day, for the rescored days of a batch.
-- Reads: calibrated, forward_record, staged_races, staged_starters, stale_sums.
delete from daily_returns
using stale_sums
where daily_returns.model = stale_sums.model and race_date >= from_date and stale_sums.batch = $batch;

insert into daily_returns by name
with batch as (select * from stale_sums where batch = $batch),

last_recorded as (
    select forward_record.*
    from forward_record
    inner join batch using (model)
    inner join staged_races as races using (race_id)
    where races.race_date >= batch.from_date and recorded_at < races.starts_at
    qualify recorded_at = max(recorded_at) over (partition by model, race_id)
),

published as (
    select
        'backtest' as record, model, race_id, race_date,
        p_win, win_odds, p_place, ev_raw, ev_model, ev, ev_place, win_return, place_return
    from calibrated
    inner join batch using (model)
    where model between $first_model and $last_model and race_date >= $first_date and race_date >= batch.from_date
    union all
    select
        'forward', model, race_id, starters.race_date,
        p_win, win_odds, p_place, ev_raw, ev_model, ev, ev_place, win_return, place_return
    from last_recorded
    inner join staged_starters as starters using (race_id, horse_no)  -- A horse scratched since was refunded.
),

offers as (
    unpivot (select * from published where p_win is not null)
    on ev_raw, ev_model, ev, ev_place
    into name ev_column value promise
),

bets as (
    select
        *,
        if(ev_column = 'ev_place', place_return, win_return) as paid,
        if(ev_column = 'ev_place', promise / p_place, win_odds) as price
    from offers
    inner join (select unnest($thresholds)::double as threshold) on promise > threshold
    where paid is not null
),

by_race as (
    select
        model, record, ev_column, threshold, race_date,
        count(*) as bets,
        sum((paid > 0)::integer) as hits,
        sum(promise) as promised,
        sum(paid) as returned,
        sum(price) as odds
    from bets
    group by model, record, ev_column, threshold, race_date, race_id
)

select
    model, record, ev_column, threshold, race_date,
    sum(bets) as bets,
    sum(hits) as hits,
    sum(promised) as total_promised,
    sum(returned) as total_returned,
    sum(odds) as total_odds,
    sum(by_race.bets * by_race.bets) as bets_squared,
    sum(returned * returned) as returned_squared,
    sum(by_race.bets * returned) as bets_by_returned
from by_race
group by model, record, ev_column, threshold, race_date;
