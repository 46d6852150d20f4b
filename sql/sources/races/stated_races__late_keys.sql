-- Give the statements about local races the keys that they lack.
-- Reads: late_keys.
update stated_races as own set jra_day_key = day_key, import_no = new_import_no from late_keys
where own.import_no = late_keys.import_no and own.given_race_id = late_keys.given_race_id
