-- One row per model that lacks its costly statistics.
-- Reads: metrics_digests, state_statistics.
select * from metrics_digests anti join state_statistics using (model) order by model
