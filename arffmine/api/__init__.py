"""The public functions: each loads its data, runs one job and wraps the result."""
