-- Remove the costly statistics of every model whose metrics, or the code, have changed since they were computed.
-- Reads: metrics_digests.
-- Changes: brier_parts, calibration_over_time, corp_curves, metric_intervals, segment_checks, state_statistics.
delete from state_statistics
where (model, market, metrics_digest, code_digest)
    not in (select (model, market, metrics_digest, code_digest) from metrics_digests);

delete from metric_intervals where (model, market) not in (select (model, market) from state_statistics);

delete from brier_parts where (model, market) not in (select (model, market) from state_statistics);

delete from corp_curves where (model, market) not in (select (model, market) from state_statistics);

delete from calibration_over_time where (model, market) not in (select (model, market) from state_statistics);

delete from segment_checks where (model, market) not in (select (model, market) from state_statistics);
