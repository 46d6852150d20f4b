-- One row per starter that $model predicted, from $from_date on.
-- Reads: granted_stakes, morning_verdicts, scored_starters.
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
)

select
    $model as model,
    scored.* exclude (
        starter_no, race_no, win_offer, place_offer, note, note_codes, member_p, member_logit, member_slope, version
    ),
    mornings.verdict,
    coalesce(by_horse.win_stake, 0 * win_offer) as stake,
    coalesce(by_horse.place_stake, 0 * place_offer) as stake_place,
    if(cut.is_cut, concat_ws('; ', scored.note, $limit_note), scored.note) as note,
    if(cut.is_cut, concat_ws(' ', scored.note_codes, 'daily_limit'), scored.note_codes) as note_codes
from scored_starters as scored
left join (select * from morning_verdicts where bet_type = 'win') as mornings using (market, race_date)
left join by_horse using (race_no, horse_no)
left join (select distinct race_no, is_cut from granted_stakes) as cut using (race_no);
