"""From the text of a Weka report to what it says."""
