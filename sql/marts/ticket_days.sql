-- One row per race day, with the model to follow: $model or else the best proven that morning, by its verdicts and then
-- by the low end of its gain. A day on which a ticket has gone off stays with that ticket's model.
-- Reads: daily_verdicts, staged_spent.
delete from ticket_days;

insert into ticket_days by name
with mornings as (
    select
        model, race_date, bet_type,
        lag(allows_stake::integer + (verdict = 'edge')::integer, 1, 0) over earlier as proof,
        lag(gain_low) over earlier as gain_low
    from daily_verdicts
    where model = coalesce($model, model)
    window earlier as (partition by model, market, bet_type, version order by race_date)
)

select race_date, model, $bankroll as bankroll, $unit as unit
from mornings
left join (select distinct model, race_date, true as has_begun from staged_spent where is_followed)
    using (model, race_date)
group by race_date, model
qualify row_number() over (
        partition by race_date
        order by
            bool_or(has_begun) desc nulls last, max(proof) desc,
            round(max(gain_low) filter (where bet_type = 'win'), 9) desc nulls last, model asc
    ) = 1;
