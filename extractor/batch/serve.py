"""A worker process, from within. Each request (a job, a page, or None to load the models) gets one answer."""

import faulthandler
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from extractor.batch.lean import keep_out_giants, load_models
from extractor.batch.task import Job, run_item
from extractor.batch.worker import GREETING, START_TIMEOUT
from extractor.errors import ExtractorError
from extractor.options import Options
from extractor.page import failure

LONGEST_WAIT = 1e6  # timers overflow on an infinite limit


@contextmanager
def watchdog(seconds: float, nowhere: int) -> Iterator[None]:
    """End this process once the time is up: in compiled code too, and when its parent has been killed."""
    faulthandler.dump_traceback_later(min(max(seconds, 1e-6), LONGEST_WAIT), exit=True, file=nowhere)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    def answer(value: object) -> None:
        answers.write(pickle.dumps(value))
        answers.flush()

    answers.write(GREETING)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    job = Job(Options())
    while True:
        try:
            request = pickle.load(requests)
        except (ExtractorError, OSError) as error:  # a registry loads its index here
            answer(failure("", error))
            continue
        if request is None:
            with watchdog(START_TIMEOUT, nowhere):
                problem = load_models()
            answer(problem)
        elif isinstance(request, Job):
            job = request
            answer(None)
        else:
            with watchdog(job.options.timeout, nowhere):
                outcome = run_item(request, job)
            answer(outcome)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    keep_out_giants()
    # Answers get standard output to themselves; whatever a library prints goes to standard error.
    answers = os.fdopen(os.dup(1), "wb")
    with suppress(OSError):
        os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent has gone
        serve(sys.stdin.buffer, answers)
    os._exit(0)


if __name__ == "__main__":
    main()
