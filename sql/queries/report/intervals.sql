-- One row per model, market, probability and metric.
-- Reads: metric_intervals.
select * from metric_intervals
