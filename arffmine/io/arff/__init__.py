"""ARFF, as Weka reads and writes it."""
