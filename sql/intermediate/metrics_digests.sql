-- One row per model and market, with a hash of its metrics and of the code.
-- Reads: metrics.
create or replace temp table metrics_digests as
select model, market, bit_xor(hash(metrics))::varchar as metrics_digest, $code_digest as code_digest
from metrics
group by model, market
