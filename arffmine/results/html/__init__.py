"""One page that opens offline, and a table for notebooks."""
