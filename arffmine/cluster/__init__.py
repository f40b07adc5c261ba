"""The same counting over partitions on Dask's workers: counts add up."""
