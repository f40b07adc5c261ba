"""`correlate`: tests of independence, and correlation measures."""
