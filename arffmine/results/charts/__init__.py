"""Each chart, defined once for the page and for `plot()`."""
