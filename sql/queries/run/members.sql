-- One row per starter from $from_date and member among $members that is calibrated on it.
-- Reads: staged_starters, state_members.
select
    starter_no,
    list_position($members::varchar[], model) - 1 as member_no,
    p,
    logit,
    slope,
    is_verified,
    looks_odd,
    version - date '1970-01-01' as version
from state_members
inner join staged_starters using (race_id, horse_no)
where list_contains($members::varchar[], model) and state_members.race_date >= $from_date and p is not null
