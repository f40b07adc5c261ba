"""`read`, `write`, `convert` and `check`."""
