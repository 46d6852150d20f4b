-- One row per race that import $import_no said something about, where others may have too.
-- Reads: restatements, stated_boards, stated_finals, stated_odds, stated_payouts, stated_predictions, stated_races.
create or replace temp table touched_races as
select race_id from stated_races where import_no = $import_no
union
select race_id from stated_predictions where import_no = $import_no
union
select race_id from stated_predictions
semi join (select * from restatements where import_no = $import_no) using (model, given_race_id)
union
select race_id from stated_odds where import_no = $import_no
union
select race_id from stated_boards where import_no = $import_no
union
select race_id from stated_finals where import_no = $import_no
union
select race_id from stated_payouts where import_no = $import_no
