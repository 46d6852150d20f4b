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

-- A row that is in only one of the two has changed. Rounded, as the last digits of a sum depend on how many races were
-- computed together.
changed as (
    select
        model, race_id, race_date, horse_no, odds_observed_at, columns('^(p_|ev|stake|win_|comm)')::real, count(*) as n
    from (
        select * from published
        union all by name
        select * from recorded
    )
    group by all
    having n = 1
)

select $now as recorded_at, published.* from published semi join changed using (model, race_id)
