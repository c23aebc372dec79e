"""BLAS held to one thread. Ours work on whole blocks, and its own would vary the last digits."""

from contextlib import AbstractContextManager
from functools import cache

import scipy.linalg  # noqa: F401 (the controller finds only libraries that are loaded)
from threadpoolctl import ThreadpoolController


@cache
def _controller() -> ThreadpoolController:
    return ThreadpoolController()


def one_blas_thread() -> AbstractContextManager[object]:
    return _controller().limit(limits=1, user_api="blas")
