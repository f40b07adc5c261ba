"""Weka's filters: a Dataset in, a Dataset out."""
