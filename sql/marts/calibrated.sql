-- One row per starter that $model predicted, from $from_date on.
-- Reads: granted_stakes, morning_verdicts, scored_starters, staged_books, staged_races.
delete from calibrated where model = $model and race_date >= $from_date;

insert into calibrated by name
with by_horse as (
    select
        race_no,
        code as horse_no,
        sum(stake) filter (where bet_type = 'win') as win_stake,
        sum(stake) filter (where bet_type = 'place') as place_stake
    from granted_stakes
    where bet_type in ('win', 'place')
    group by race_no, code
),

by_race as (
    select race_no, race_id, race_date, market, real_time(seen_at) as odds_observed_at, mornings.verdict, cut.is_cut
    from staged_races
    left join staged_books using (race_id)
    left join (select * from morning_verdicts where bet_type = 'win') as mornings using (market, race_date)
    left join (select distinct race_no, is_cut from granted_stakes) as cut using (race_no)
    where race_date >= $from_date
)

select
    $model as model,
    by_race.* exclude (race_no, is_cut),
    scored.* exclude (race_no, win_offer, place_offer, note, note_codes, member_p, member_logit, member_slope, version),
    coalesce(by_horse.win_stake, 0 * win_offer) as stake,
    coalesce(by_horse.place_stake, 0 * place_offer) as stake_place,
    if(is_cut, concat_ws('; ', scored.note, $limit_note), scored.note) as note,
    if(is_cut, concat_ws(' ', scored.note_codes, 'daily_limit'), scored.note_codes) as note_codes
from scored_starters as scored
inner join by_race using (race_no)
left join by_horse using (race_no, horse_no);
