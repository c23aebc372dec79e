"""Files, databases and data frames to typed rows that remember their line numbers."""
