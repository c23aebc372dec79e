"""What is asked of a fitted model: odds ratios, chances, curves, tests and findings."""
