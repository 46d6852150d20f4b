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
)

select $now as recorded_at, published.*
from published
semi join
    ((
        select * from published
        except
        from recorded
    )
    union all
    (
        select * from recorded
        except
        from published
    ))
    using (model, race_id)
