-- One row per notice of a scratch or an exclusion (AV); empty so far.
create or replace temp table pulled_scratches (race_id varchar, stage tinyint, freshness tinyint, horse_no integer)
