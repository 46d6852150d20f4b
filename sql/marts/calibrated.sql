-- One row per starter that $model predicted, from $from_date on.
-- Reads: morning_verdicts, scored_starters, stake_shares.
delete from calibrated where model = $model and race_date >= $from_date;

insert into calibrated by name
select
    $model as model,
    scored.* exclude (
        starter_no, race_no, stake, stake_place, note, note_codes, member_p, member_logit, member_slope, version
    ),
    morning_verdicts.verdict,
    scored.stake * coalesce(shares.win_share, 0) as stake,
    scored.stake_place * coalesce(shares.place_share, 0) as stake_place,
    if(shares.within_limit < 1 - 1e-9, concat_ws('; ', scored.note, $limit_note), scored.note) as note,
    if(shares.within_limit < 1 - 1e-9, concat_ws(' ', scored.note_codes, 'daily_limit'), scored.note_codes)
        as note_codes
from scored_starters as scored
left join morning_verdicts using (market, race_date)
left join stake_shares as shares using (race_no);
