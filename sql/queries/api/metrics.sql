-- One row: the metrics of a user's arrays.
-- Reads: metrics.
select * exclude (model, market, probability, segment) from metrics where segment = 'all' and probability = 'p_raw'
