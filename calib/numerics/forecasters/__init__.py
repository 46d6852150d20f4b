"""What gives `p_win` and a disagreement with the odds: one model's curve, or an ensemble's weights."""
