-- One row per horse of a final odds record; empty so far.
-- Reads: pulled_odds.
create or replace temp table pulled_finals as select * from pulled_odds
