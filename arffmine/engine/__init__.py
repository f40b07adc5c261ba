"""Counting: integer thresholds in, columns out. Nothing here knows of Weka."""
