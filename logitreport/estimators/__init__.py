"""From a sample to Estimates, and from Estimates to every interval and p-value."""
