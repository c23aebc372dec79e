"""Ending on a signal, with every `with` block given its turn to tidy up."""

import signal


def stop_once(number: int, frame: object) -> None:
    """A second SIGTERM must not spoil the tidying, but a second Ctrl-C means "now"."""
    signal.signal(number, signal.SIG_DFL if number == signal.SIGINT else signal.SIG_IGN)
    raise SystemExit(128 + number)
