-- The doubts about the touched races.
-- Reads: doubts, touched_races.
create or replace temp view shown_doubts as select * from doubts semi join touched_races using (race_id)
