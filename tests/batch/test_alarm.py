import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from extractor import LimitError
from extractor.batch.alarm import time_limit


def spin():
    with time_limit(0.05):
        while True:
            with suppress(Exception):
                sum(range(100))


def test_the_limit_holds_in_the_main_thread_and_leaves_no_alarm_behind():
    before = signal.getsignal(signal.SIGALRM)
    with pytest.raises(LimitError, match=r"0\.05 s"):
        spin()
    with time_limit(float("inf")):
        pass
    assert (signal.getsignal(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)) == (before, (0, 0))


def test_the_limit_holds_in_other_threads():
    with ThreadPoolExecutor() as threads, pytest.raises(LimitError):
        threads.submit(spin).result()


def test_the_callers_own_alarm_is_left_alone():
    before = signal.signal(signal.SIGALRM, print)
    try:
        with pytest.raises(LimitError):
            spin()
        assert signal.getsignal(signal.SIGALRM) is print
    finally:
        signal.signal(signal.SIGALRM, before)
