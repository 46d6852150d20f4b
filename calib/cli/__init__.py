"""The `calib` command. Each command imports what it needs when called, which keeps `--help` quick."""
