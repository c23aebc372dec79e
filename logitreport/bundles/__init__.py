"""Handing a report to a colleague, who can rebuild and verify it."""
