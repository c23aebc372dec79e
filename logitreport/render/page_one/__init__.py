"""Page one, which words `findings` and decides nothing. `sections/summary.py` puts it together."""
