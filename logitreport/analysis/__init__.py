"""A study from end to end: read the data, fit, ask, check, and gather the results."""
