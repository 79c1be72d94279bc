"""The command's shortcut for a run of one small page, where starting a worker would take much of the time."""

from collections.abc import Generator, Iterator
from itertools import chain, islice

from extractor.batch.alarm import time_limit
from extractor.batch.lean import load_models
from extractor.batch.run import Runner, run_in_order
from extractor.batch.task import Job, Outcome, failure, run_item
from extractor.errors import LimitError
from extractor.read.items import Item
from extractor.read.sniff import is_pdf

SMALL_PAGE_BYTES = 200_000


def run_here_or_in_workers(items: Iterator[Item], job: Job, runner: Runner) -> Generator[Outcome, None, None]:
    first = list(islice(items, 2))
    if len(first) == 1 and _is_small(first[0]):
        yield _run_here(first[0], job)
    else:
        yield from run_in_order(chain(first, items), runner)


def _is_small(item: Item) -> bool:
    # A PDF is read by compiled code, which an alarm cannot stop.
    return len(item.data or item.text or "") <= SMALL_PAGE_BYTES and not is_pdf(item.data or b"")


def _run_here(item: Item, job: Job) -> Outcome:
    if item.error is not None:
        return failure(item.id, item.error)
    if item.record is None and (problem := load_models()):
        raise problem.error
    try:
        with time_limit(job.options.timeout):
            return run_item(item, job)
    except LimitError as error:
        return failure(item.id, error)
