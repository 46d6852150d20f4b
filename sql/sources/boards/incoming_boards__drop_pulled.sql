-- Leave the pulled boards that are new or differ from what the race database gave before.
-- Reads: incoming_keyed, stored_keyed.
delete from incoming_boards as own using (
    select race_id, model, moment, content from incoming_keyed
    intersect
    select race_id, model, moment, content from stored_keyed where import_no is null
) as same
where own.race_id = same.race_id and own.observed_at is not distinct from same.moment
