-- One row per race of the incoming predictions or odds.
-- Reads: incoming_groups.
create or replace temp table touched_races as select distinct race_id from incoming_groups
