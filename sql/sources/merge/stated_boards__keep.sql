-- Keep all the contested boards, before any are replaced.
-- Reads: boards, contested_boards.
insert into stated_boards
select * from boards
where hash(race_id, bet_type, observed_at, import_no, given_race_id) in (
        select statement from contested_boards where not is_kept
    )
