"""Reading Weka's reports, and explaining how they differ from ours."""
