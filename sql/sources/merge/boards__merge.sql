-- Of the contested boards, leave those that are in use.
-- Reads: contested_boards, stated_boards.
delete from boards
where hash(race_id, bet_type, observed_at, import_no, given_race_id) in (
        select statement from contested_boards where not is_in_use
    );

insert into boards
select * from stated_boards
where hash(race_id, bet_type, observed_at, import_no, given_race_id) in (
        select statement from contested_boards where is_in_use and not is_live
    );
