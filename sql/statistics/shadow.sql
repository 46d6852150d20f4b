-- Temporary copies that hide the stored tables, so that a read-only connection can bring them up to date.
create temp table state_statistics as from state_statistics;
create temp table metric_intervals as from metric_intervals;
create temp table brier_parts as from brier_parts;
create temp table corp_curves as from corp_curves;
create temp table calibration_over_time as from calibration_over_time;
create temp table segment_checks as from segment_checks;
