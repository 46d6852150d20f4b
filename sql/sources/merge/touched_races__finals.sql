-- One row per race for which import $import_no gives final odds or payouts of single horses.
-- Reads: stated_finals.
create or replace temp table touched_races as select distinct race_id from stated_finals where import_no = $import_no
