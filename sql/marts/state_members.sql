-- One row per starter that $model predicted from $from_date on, if it is a member of an ensemble.
-- Reads: scored_starters, staged_races.
delete from state_members where model = $model and race_date >= $from_date;

insert into state_members by name
select
    $model as model, market, race_id, race_date, horse_no, is_verified, version,
    member_p as p, member_logit as logit, member_slope as slope,
    coalesce(contains(note_codes, 'looks_odd'), false) as looks_odd
from scored_starters
inner join staged_races using (race_no)
where $is_member;
