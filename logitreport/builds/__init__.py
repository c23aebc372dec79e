"""Running specs: one or many, whole or by group, and skipping those that have not changed."""
