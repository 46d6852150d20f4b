-- Give each renamed race its new id everywhere.
-- Reads: renamed_races.
-- Changes: forward_record, incoming_races, incoming_runners, races, runners, state_offers.
update races set race_id = new_id from renamed_races where race_id = old_id;

update runners set race_id = new_id from renamed_races where race_id = old_id;

update forward_record set race_id = new_id from renamed_races where race_id = old_id;

update state_offers set race_id = new_id from renamed_races where race_id = old_id;

update incoming_races set race_id = new_id from renamed_races where race_id = old_id;

update incoming_runners set race_id = new_id from renamed_races where race_id = old_id;
