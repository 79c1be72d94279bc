"""A worker process, from within. Each request (a job, a page, or None to load the models) gets one answer."""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import BinaryIO

from extractor.batch.alarm import LONGEST_WAIT
from extractor.batch.lean import keep_out_giants, load_models
from extractor.batch.task import Job, failure, run_item
from extractor.batch.worker import GREETING
from extractor.errors import ExtractorError
from extractor.options import Options

ORPHAN_GRACE = 10.0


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
            answer(load_models())
        elif isinstance(request, Job):
            job = request
            answer(None)
        else:
            # The parent holds the time limit. This ends a hung worker whose parent has been killed.
            seconds = min(job.options.timeout, LONGEST_WAIT) + ORPHAN_GRACE
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            outcome = run_item(request, job)
            faulthandler.cancel_dump_traceback_later()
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
