-- Rows that yield to a value held before the post, or to a later-named file, have replaced nothing. Returns how many.
-- Reads: predictions, stated_predictions.
update import_counts set rows_replaced = rows_replaced - held.n_rows, rows_held = held.n_rows
from (
    select stated.import_no, count(*) as n_rows
    from stated_predictions as stated
    inner join predictions using (model, race_id, horse_no)
    where
        stated.import_no in (select import_no from import_counts) and predictions.import_no < stated.import_no
        and stated.predicted_at is not distinct from predictions.predicted_at
        and stated.value is distinct from predictions.value
    group by stated.import_no
) as held
where import_counts.import_no = held.import_no
returning rows_held
