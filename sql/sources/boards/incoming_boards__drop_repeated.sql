-- Leave the incoming exotic boards that are not stored already.
-- Reads: incoming_groups.
delete from incoming_boards where rowid in (
        select own.rowid
        from incoming_boards as own
        anti join incoming_groups as new
            on
                own.import_no = new.import_no and own.given_race_id = new.given_race_id and own.bet_type = new.model
                and own.observed_at is not distinct from new.moment
    )
