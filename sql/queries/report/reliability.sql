-- One row per model, market and bin, before and after calibration.
-- Reads: reliability.
select * from reliability where segment = 'all' and probability in ('p_raw', 'p_win') order by model, bin
