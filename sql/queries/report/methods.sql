-- One row per model, market and method, best first.
-- Reads: method_comparison.
select * from method_comparison order by model, market, log_loss
