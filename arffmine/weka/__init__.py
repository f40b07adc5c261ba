"""Weka's associators, and the text that Weka prints."""
