-- Forget the contested prices that the race database has changed.
-- Reads: changed_prices.
delete from stated_odds as stated using changed_prices as changed
where
    stated.race_id = changed.race_id and stated.horse_no = changed.horse_no
    and stated.observed_at = changed.observed_at and stated.import_no is null
