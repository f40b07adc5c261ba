"""Weka's policies over the engine: threshold rounding, support schedule and order."""
