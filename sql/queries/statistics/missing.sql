-- One row per model and market that lacks its costly statistics.
-- Reads: metrics_digests, state_statistics.
select * from metrics_digests anti join state_statistics using (model, market) order by model, market
