-- One row per model, past or present, with its first race day from $from_date whose rows are out of date, if any.
-- Reads: ensemble_members, models, predictions, staged_days, state_days.
with changes as (
    select model, min(race_date) as stale_from
    from staged_days
    full join (select * from state_days where race_date >= $from_date) as state using (model, market, race_date)
    where $is_rebuild or state.digest is null or staged_days.digest is distinct from state.digest
    group by model
),

kinds as (
    select model, min(kind) as kind, count(*) > 1 as has_mixed_kinds
    from (select distinct model, kind from predictions)
    group by model
)

select model, kinds.kind, kinds.has_mixed_kinds, changes.stale_from
from kinds
full join (
    select model from models
    union
    select model from ensemble_members
) using (model)
left join changes using (model)
order by model
