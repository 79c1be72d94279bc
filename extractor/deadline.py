"""A page's time limit. The stages look at the clock as they go, so nothing is interrupted from outside."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from extractor.errors import LimitError

# The limit in seconds, and the moment at which it is reached. Each thread has its own.
_limit: ContextVar[tuple[float, float] | None] = ContextVar("limit", default=None)


def too_slow(seconds: float) -> LimitError:
    return LimitError(f"took longer than the limit of {seconds:g} s a page (--timeout raises it)")


def check_time() -> None:
    """Raise LimitError if the page in hand has used up its time. Cheap enough for any loop."""
    if (limit := _limit.get()) and time.monotonic() > limit[1]:
        raise too_slow(limit[0])


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    token = _limit.set((seconds, time.monotonic() + seconds))
    try:
        yield
        check_time()
    finally:
        _limit.reset(token)
