-- Temporary copies that hide the stored tables, so that a read-only connection can bring them up to date.
-- Changes: brier_parts, calibration_over_time, corp_curves, metric_intervals, segment_checks, state_statistics.
create temp table state_statistics as select * from state_statistics;

create temp table metric_intervals as select * from metric_intervals;

create temp table brier_parts as select * from brier_parts;

create temp table corp_curves as select * from corp_curves;

create temp table calibration_over_time as select * from calibration_over_time;

create temp table segment_checks as select * from segment_checks;
