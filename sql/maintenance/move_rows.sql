-- Give stored predictions and prices their new race.
-- Reads: moved_ids.
-- Changes: odds, predictions, stated_odds, stated_predictions.
update predictions as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update stated_predictions as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update odds as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update stated_odds as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;
