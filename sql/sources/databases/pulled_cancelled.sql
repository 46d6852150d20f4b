-- One row per race that was cancelled or deleted.
-- Reads: pulled_races.
create or replace temp table pulled_cancelled as select race_id, race_date from pulled_races where stage = 9
