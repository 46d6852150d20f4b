-- One row per model, market, record, EV column and threshold.
-- Reads: returns.
select * from returns order by model, threshold
