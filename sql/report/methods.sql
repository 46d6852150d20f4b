from method_comparison order by model, log_loss
