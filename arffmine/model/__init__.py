"""Data and results as columns of integers."""
