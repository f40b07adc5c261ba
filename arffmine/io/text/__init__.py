"""Bytes, strings and numbers in bulk."""
