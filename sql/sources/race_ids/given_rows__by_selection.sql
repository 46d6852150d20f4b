-- One row per horse of an incoming board or payout, with the race id to be matched.
-- Reads: incoming_rows.
create or replace temp view given_rows as
select import_no, '' as model, given_race_id, null::varchar as race_id, horse_no from incoming_rows
