-- Give the incoming boards their races.
-- Reads: matched_ids.
update incoming_boards as own set race_id = matched_ids.race_id from matched_ids
where own.import_no = matched_ids.import_no and own.given_race_id = matched_ids.given_race_id
