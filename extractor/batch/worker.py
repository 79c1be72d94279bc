"""A worker process, seen from its parent. It ends when a page hangs, and is replaced: a bad page costs only itself.

It is a fresh interpreter on a pair of pipes, not a child of `multiprocessing`. So it needs no main guard, runs none
of the caller's code again, ignores the start method, and may be started by a notebook or by a Dask worker.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from extractor.batch.lean import ONE_THREAD
from extractor.batch.task import Job, Outcome
from extractor.deadline import too_slow
from extractor.errors import ExtractorError, Failure, LimitError
from extractor.page import failure
from extractor.read.items import Item

# Marks the end of whatever the interpreter's start-up scripts may print.
GREETING = b"extractor worker\n"
# Caches and vocabularies grow with the pages seen; a fresh process now and then keeps a long run's memory flat.
PAGES_A_LIFE = 5000
START_TIMEOUT = 600.0
WATCHDOG_STATUS = 1

Process = subprocess.Popen[bytes]


class _Died(Exception):
    """The process ended without answering."""


class _TimedOut(_Died):
    pass


class Worker:
    """Started on first use. One thread runs pages through it; any thread may close it."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._job_key: str | None = None
        self._pages = 0
        self._warm = False
        self._closed = False
        self._lock = threading.Lock()

    def run(self, item: Item, job: Job) -> Outcome:
        """The page's outcome. An error means that no page can be done."""
        if item.error is not None:
            return failure(item.id, item.error)
        if self._pages >= PAGES_A_LIFE:
            self._stop()
        # A second try, because the page may be innocent: the system kills processes too.
        for _ in range(2):
            try:
                process = self._prepare(job, warm=item.record is None)
            except _Died as death:
                problem: Exception = ExtractorError(f"cannot start a worker process: it {death}")
                continue
            self._pages += 1
            try:
                outcome: Outcome = self._ask(process, item, job.options.timeout)
                return outcome
            except _TimedOut:
                return failure(item.id, too_slow(job.options.timeout))
            except _Died as death:
                problem = death
            except RecursionError:
                return failure(item.id, LimitError("the record is nested too deeply"))
        if isinstance(problem, _Died):
            return failure(item.id, ExtractorError(f"its worker process {problem}"))
        raise problem

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process is not None:
                self._process.kill()
                self._process.wait()

    def _prepare(self, job: Job, *, warm: bool) -> Process:
        """A process that has the job and, if `warm`, the models: loading them is not on any page's clock."""
        fresh = self._process is None
        process = self._process or self._start()
        answer = None
        if self._job_key != job.key:
            answer = self._ask(process, job, START_TIMEOUT, greeting=fresh)
            self._job_key = job.key
        if warm and not self._warm and answer is None:
            answer = self._ask(process, None, START_TIMEOUT)
            self._warm = True
        if isinstance(answer, Failure):
            self._stop()
            raise ExtractorError(f"cannot start a worker process: {answer.error}")
        return process

    def _start(self) -> Process:
        path = os.pathsep.join(os.fspath(entry) or os.curdir for entry in sys.path)
        with self._lock:
            if self._closed:
                raise ExtractorError("the run has ended")
            try:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "extractor.batch.serve"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env={**os.environ, **ONE_THREAD, "PYTHONPATH": path},
                    process_group=0,  # Ctrl-C is the parent's to handle
                )
            except OSError as error:
                raise ExtractorError(f"cannot start a worker process: {error.strerror}") from error
            return self._process

    def _ask(self, process: Process, request: object, seconds: float, *, greeting: bool = False) -> Any:
        assert process.stdin and process.stdout
        started = time.monotonic()
        try:
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            while greeting and (line := process.stdout.readline()) and not line.endswith(GREETING):
                pass
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            late = time.monotonic() - started >= seconds
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            self._stop()
            death = _TimedOut if late and process.returncode == WATCHDOG_STATUS else _Died
            raise death(_ending(process.returncode)) from None

    def _stop(self) -> None:
        process, self._process = self._process, None
        self._job_key, self._pages, self._warm = None, 0, False
        if process is not None:
            # Leaving the block closes the pipes, which may be broken, and waits.
            with suppress(OSError), process:
                process.kill()

    def __del__(self) -> None:
        self._stop()


def _ending(status: int) -> str:
    if status >= 0:
        return f"ended with status {status}"
    return f"died ({signal.strsignal(-status) or f'signal {-status}'})"
