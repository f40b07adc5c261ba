"""What every job returns, and its text, files, page and charts. It knows no job."""
