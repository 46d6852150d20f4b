-- One row per model and method, best first.
-- Reads: method_comparison.
select * from method_comparison order by model, log_loss
