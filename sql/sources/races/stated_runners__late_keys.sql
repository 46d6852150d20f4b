-- Keep the runners with their race's statement, where that is renumbered.
-- Reads: late_keys.
update stated_runners as own set import_no = new_import_no from late_keys
where
    own.import_no = late_keys.import_no and own.given_race_id = late_keys.given_race_id
    and new_import_no <> late_keys.import_no
