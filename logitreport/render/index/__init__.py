"""The pages that list several reports: a batch of specs, or the groups of `by` or `each`."""
