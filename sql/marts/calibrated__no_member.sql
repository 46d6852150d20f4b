-- Give the ensemble $model a blank row for each starter from $from_date on which none of its members is calibrated.
-- Reads: state_members.
delete from calibrated where model = $model and race_date >= $from_date and note_codes = 'no_member';

insert into calibrated by name
with blank as (
    select race_id
    from state_members
    where list_contains($members::varchar[], model) and race_date >= $from_date
    group by race_id
    having count(p) = 0
)

select distinct on (race_id, horse_no)
    $model as model, market, race_id, race_date, horse_no, p_market, win_odds, odds_basis, odds_observed_at,
    won, win_return, placed, place_return, commission,
    false as is_verified, false as saw_later_races, $note as note, 'no_member' as note_codes
from calibrated
semi join blank using (race_id)
where list_contains($members::varchar[], calibrated.model) and race_date >= $from_date
order by race_id, horse_no, calibrated.model;
