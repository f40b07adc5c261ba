"""Reading back the CSV and JSON that arffmine wrote."""
