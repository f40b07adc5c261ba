"""`itemsets`, `rules` and `sequences`, by the textbook's definitions."""
