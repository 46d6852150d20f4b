-- Add one batch of cells to incoming_rows. A row with no value is no prediction.
-- Reads: given_cells.
insert into incoming_rows
with cells as (
    select
        *,
        if(ends_with(value, '%'), rtrim(value, '% '), value) as digits,
        as_number(digits) as written,
        -- Moving the point in the text makes 20.5% exactly 0.205.
        if(
            $percent or ends_with(value, '%'),
            coalesce(try_cast(written::varchar || 'e-2' as double), written / 100),
            written
        ) as amount,
        coalesce(lower(nullif(kind, '')), $kind, $usual_kind) as its_kind,
        as_time(predicted_at, $timezone) as moment
    from keyed_cells('given_cells', $has_race_id, $has_horse_no, $max_horse_no, $timezone)
    where not is_blank(value)
)

select
    $import_no,
    row_no,
    given_race_id,
    horse,
    case
        when model <> '' then model
        when model = '' and $model::varchar is null
            then refuse(row_no, 'model', model, 'name it, or give `model` or --model')
        else coalesce($model, 'default')
    end,
    case
        when its_kind not in ('win', 'top3', 'score') then refuse(row_no, 'kind', kind, 'write win, top3 or score')
        when its_kind <> $kind then refuse(row_no, 'kind', kind, 'but the kind was given as ' || $kind)
        else its_kind
    end,
    case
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
                'a ' || its_kind || ' probability lies between 0 and 1. For ranker scores give `kind: score` or '
                || '--kind score, and for percentages `percent: true` or --percent'
            )
    end,
    checked_time(row_no, 'predicted_at', predicted_at, moment)
from cells
