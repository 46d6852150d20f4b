delete from predictions where model = $model
