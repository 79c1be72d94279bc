"""The time limit for a page that is extracted in the caller's own process."""

import ctypes
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from extractor.errors import LimitError

# Timers overflow on an infinite limit.
LONGEST_WAIT = 1e6


class _TimeIsUp(BaseException):
    """Not an Exception, so that no library on the way up swallows it."""


def too_slow(seconds: float) -> LimitError:
    return LimitError(f"took longer than the limit of {seconds:g} s a page (--timeout raises it)")


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise LimitError from the block once the time is up. Only a worker process can stop a hang in compiled code."""
    alarm = _signal_alarm if _may_use_signal() else _thread_alarm
    try:
        with alarm(min(seconds, LONGEST_WAIT)):
            yield
    except _TimeIsUp:
        raise too_slow(seconds) from None


def _may_use_signal() -> bool:
    """Signals reach the main thread alone, and a process has one alarm, which the caller may be using."""
    return (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
        and not signal.getitimer(signal.ITIMER_REAL)[0]
    )


@contextmanager
def _signal_alarm(seconds: float) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise _TimeIsUp

    signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)


@contextmanager
def _thread_alarm(seconds: float) -> Iterator[None]:
    thread = ctypes.c_ulong(threading.get_ident())
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, (thread, ctypes.py_object(_TimeIsUp)))
    timer.daemon = True
    try:
        timer.start()
        yield
    finally:
        timer.cancel()
        timer.join()  # a late ring lands here, not in the caller's code
