"""The command line: a table of commands over the public functions."""
