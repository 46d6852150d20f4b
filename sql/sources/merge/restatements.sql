-- Remember what a file only repeated, so that it still stands if the earlier import is undone.
-- Reads: repeated_races.
insert into restatements select import_no, stored_under, model, given_race_id from repeated_races where is_file
