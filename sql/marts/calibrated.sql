-- One row per starter that $model predicted, from $from_date on.
-- Reads: new_rows, staged_starters.
delete from calibrated where model = $model and race_date >= $from_date;

insert into calibrated by name
select
    $model as model,
    starters.race_id,
    starters.race_date,
    starters.horse_no,
    new_rows.* exclude (race_no, horse_no),
    starters.seen_odds as win_odds,
    case when starters.seen_odds is null then null when starters.odds_age is null then 'final' else 'pre_race' end
        as odds_basis,
    starters.seen_at as odds_observed_at,
    new_rows.p_raw * starters.seen_odds as ev_raw,
    new_rows.p_win * starters.seen_odds as ev_model,
    starters.won,
    starters.win_return,
    starters.placed,
    starters.place_return
from new_rows
inner join staged_starters as starters using (race_no, horse_no)
order by starters.starter_no;
