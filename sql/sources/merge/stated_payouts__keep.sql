-- Keep all the contested payouts, before any are replaced.
-- Reads: contested_boards, payouts.
insert into stated_payouts
select * from payouts
where hash(race_id, bet_type, null::timestamp, import_no, given_race_id) in (
        select statement from contested_boards where not is_kept
    )
