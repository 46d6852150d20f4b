-- One row per model, market, probability and period.
-- Reads: calibration_over_time.
select * from calibration_over_time order by model, first_date
