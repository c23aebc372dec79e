"""Totalling a function over parts of the rows: in memory, from disk or on a cluster."""

ENGINES = ("auto", "memory", "stream", "dask")
