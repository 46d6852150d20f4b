"""For notebooks: calibrators and figures on a user's own arrays. `calib` itself exports them."""
