-- Remove the predictions of $model.
-- Changes: predictions.
delete from predictions where model = $model
