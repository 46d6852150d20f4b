-- Add the races with a pulled price that is new or differs.
-- Reads: changed_prices.
insert into touched_races select distinct race_id from changed_prices
