-- One row per predicted starter, from the numerics' new_rows.
insert into calibrated by name
select
    $model as model,
    starters.race_id,
    starters.race_date,
    starters.horse_no,
    new_rows.* exclude (race_no, horse_no, note),
    if(
        starters.has_outdated_place_odds,
        concat_ws('; ', new_rows.note, 'the place odds are from before a scratch, so there is no ev_place'),
        new_rows.note
    ) as note,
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
order by starters.starter_no
