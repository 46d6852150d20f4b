-- Add one batch of cells to incoming_rows. A row with no value is added only if all else in it can be read.
-- Reads: given_cells.
insert into incoming_rows
with cells as (
    select
        *,
        $percent or ends_with(value, '%') as is_percent,
        if(ends_with(value, '%'), as_number(rtrim(value, '% ')), as_number(value)) as written,
        coalesce(lower(kind), $kind, $usual_kind) as its_kind,
        if(model = '', $model, coalesce(model, $model, 'default')) as its_model,
        as_time(predicted_at, $timezone) as moment
    from keyed_cells('given_cells', $has_race_id, $has_horse_no, $max_horse_no, $timezone)
),

amounts as (
    select
        *,
        -- Moving the point in the text makes 20.5% exactly 0.205.
        if(is_percent, coalesce(try_cast(written::varchar || 'e-2' as double), written / 100), written) as amount,
        coalesce(fault, case
            when its_model is null then complaint('model', model, 'name it, or give `model` or --model NAME')
            when its_kind not in ('win', 'top3', 'score') then complaint('kind', kind, 'write win, top3 or score')
            when its_kind <> $kind then complaint('kind', kind, 'but the kind was given as ' || $kind)
            when predicted_at is not null and moment is null then complaint('predicted_at', predicted_at, time_advice())
        end) as any_fault
    from cells
)

select
    $import_no,
    row_no,
    if(any_fault is null, given_race_id, refuse_row(row_no, any_fault)),
    horse,
    its_model,
    if(any_fault is null, its_kind, null),
    case
        when value is null or any_fault is not null then null
        when not coalesce(isfinite(amount), false)
            then refuse(
                    row_no, 'value', value,
                    'write a finite number, with a decimal point and no thousands separator'
                )
        when its_kind = 'score' then if($lower_is_better, -amount, amount)
        when $lower_is_better and amount between 0 and 1 then 1 - amount
        when not $lower_is_better and amount between 0 and if(its_kind = 'win', 1, 1.5) then amount
        else refuse(
                row_no, 'value', value,
                'a ' || its_kind || ' probability lies between 0 and 1. For ranker scores '
                || if(kind is null, 'give `kind: score` or --kind score', 'write score in the kind column')
                || if(
                    is_percent or amount not between 0 and 100, '', ', and for percentages `percent: true` or --percent'
                )
            )
    end,
    moment
from amounts
where if(value is null, any_fault is null, true)
