-- Drop the incoming groups that are stored already.
-- Reads: repeated_races.
delete from incoming_groups as incoming using (select *, unnest(moments) as moment from repeated_races) as repeated
where
    incoming.import_no = repeated.import_no and incoming.model = repeated.model
    and incoming.given_race_id = repeated.given_race_id and incoming.moment is not distinct from repeated.moment
