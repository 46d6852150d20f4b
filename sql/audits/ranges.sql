-- Rows with an impossible value, or a missing one with no note.
-- Reads: calibrated.
select race_id, horse_no, p_win, p_blend, p_place, ev, stake
from calibrated
where
    model = $model and race_date >= $from_date
    and (
        not (p_win > 0 and p_win < 1)
        or not (p_blend > 0 and p_blend < 1)
        or not (p_place >= p_blend - 1e-12 and p_place < 1)
        or not (ev_low >= 0 and ev_low <= ev and ev <= ev_high and isfinite(ev_high))
        or not (ev_place_low >= 0 and ev_place between ev_place_low and ev_place_high and isfinite(ev_place_high))
        or not (stake >= 0 and stake < 1)
        or not (stake_place >= 0 and stake_place < 1)
        or (p_win is null or ev is null) and note is null
        or p_win is not null and fit_id is null
    )
limit 3
