-- Remove the costly statistics of every model whose metrics, or the code, have changed since they were computed.
-- Then one row per model that lacks them.
create or replace temp table metrics_digests as
select model, bit_xor(hash(metrics))::varchar as metrics_digest, $code_digest as code_digest from metrics group by model;

delete from state_statistics
where (model, metrics_digest, code_digest) not in (select (model, metrics_digest, code_digest) from metrics_digests);

delete from metric_intervals where model not in (select model from state_statistics);
delete from brier_parts where model not in (select model from state_statistics);
delete from corp_curves where model not in (select model from state_statistics);
delete from calibration_over_time where model not in (select model from state_statistics);
delete from segment_checks where model not in (select model from state_statistics);

from metrics_digests anti join state_statistics using (model) order by model
