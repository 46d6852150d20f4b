-- Of the contested payouts, leave those that are in use.
-- Reads: contested_boards, stated_payouts.
delete from payouts
where hash(race_id, bet_type, null::timestamp, import_no, given_race_id) in (
        select statement from contested_boards where not is_in_use
    );

insert into payouts
select * from stated_payouts
where hash(race_id, bet_type, null::timestamp, import_no, given_race_id) in (
        select statement from contested_boards where is_in_use and not is_live
    );
