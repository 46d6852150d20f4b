-- Append each open race whose published values differ from its last record.
-- Reads: calibrated, staged_races.
insert into forward_record by name
with published as (
    select
        model, race_id, race_date, horse_no, p_raw, p_win, p_blend, win_odds, odds_observed_at,
        ev_raw, ev_model, ev, ev_low, ev_high, stake, p_place, ev_place,
        ev_place_low, ev_place_high, stake_place, commission
    from calibrated
    semi join (select * from staged_races where closes_at > $now + clock_lead) using (race_id)
    where race_date >= $now::date and won is null
),

recorded as (
    select * exclude (recorded_at)
    from forward_record
    where race_date >= $now::date
    qualify recorded_at = max(recorded_at) over (partition by model, race_id)
),

-- Rounded, as the last digits of a sum depend on how many races were computed together.
now_shown as (
    select model, race_id, race_date, horse_no, odds_observed_at, columns('^(p_|ev|stake|win_|comm)')::real
    from published
),

last_shown as (
    select model, race_id, race_date, horse_no, odds_observed_at, columns('^(p_|ev|stake|win_|comm)')::real
    from recorded
)

select $now as recorded_at, published.*
from published
semi join
    ((
        select * from now_shown
        except
        from last_shown
    )
    union all
    (
        select * from last_shown
        except
        from now_shown
    ))
    using (model, race_id)
