-- Give stored predictions, prices and payouts their new race.
-- Reads: moved_ids.
-- Changes: boards, odds, payouts, predictions, stated_boards, stated_finals, stated_odds, stated_payouts,
-- stated_predictions.
update predictions as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update stated_predictions as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update odds as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update stated_odds as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update boards as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update payouts as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update stated_boards as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update stated_finals as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;

update stated_payouts as own set race_id = moved_ids.race_id from moved_ids
where coalesce(own.import_no, 0) = moved_ids.import_no and own.given_race_id = moved_ids.given_race_id;
