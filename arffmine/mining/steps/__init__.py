"""The working of an exercise, as Han, Kamber and Pei lay it out."""
