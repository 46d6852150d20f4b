-- Drop the incoming predictions that would replace, after the post, a value that was held before it.
-- Reads: incoming_keyed, predictions, races.
delete from incoming_rows using (
    select incoming.import_no, incoming.row_no
    from predictions
    inner join races using (race_id)
    inner join incoming_keyed as incoming using (model, race_id, horse_no)
    where
        predictions.received_at <= coalesce(races.post_time, races.race_date::timestamp)
        and coalesce(races.post_time, races.race_date + 1) < $now
        and incoming.predicted_at is not distinct from predictions.predicted_at and incoming.value <> predictions.value
) as late
where incoming_rows.import_no = late.import_no and incoming_rows.row_no = late.row_no
