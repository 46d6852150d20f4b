-- One row per model, probability and metric.
-- Reads: metric_intervals.
select * from metric_intervals
