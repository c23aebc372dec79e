"""Commands that work from saved results, and never see the data that were fitted."""
