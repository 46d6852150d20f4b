"""From a model's output to `p_win`. A new calibrator goes in `curves.py`."""
