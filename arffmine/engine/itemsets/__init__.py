"""Frequent itemsets: Eclat over bitmaps, and Apriori where only counts can be had."""
