-- One row per race with an incoming board or payout that is new.
-- Reads: incoming_keyed.
create or replace temp table touched_races as select distinct race_id from incoming_keyed
