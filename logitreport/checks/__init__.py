"""Checks on a fit. Each ends in a problem, none found, or not checked with the reason."""
