"""Weka's reports, to the byte."""
