-- Remove the predictions of $model. The sources are read afresh, as they may still hold some.
-- Changes: predictions, restatements, source_marks, stated_predictions.
delete from predictions where model = $model;
delete from stated_predictions where model = $model;
delete from restatements where model = $model;
delete from source_marks where $is_sourced and item not in ('since', 'earlier_races');
