"""Pages in, outcomes out in the same order, with a bounded amount of work in between."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Protocol

from extractor.batch.task import Outcome
from extractor.read.items import Item

# How far each worker may run ahead of a slow page, or of a slow consumer.
PAGES_A_SLOT = 64
BYTES_A_SLOT = 16_000_000
BYTES_A_BATCH = 1_000_000


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self) -> list[Outcome]: ...


class Runner(Protocol):
    """Where pages are extracted: this machine's pool, or a cluster."""

    batch_size: int

    def slots(self) -> int: ...

    def submit(self, items: list[Item]) -> Pending: ...

    def close(self) -> None: ...


def run_in_order(items: Iterable[Item], runner: Runner) -> Generator[Outcome, None, None]:
    """One outcome an item. The runner is closed at the end, also when the caller stops early."""
    window: deque[tuple[Pending, int, int]] = deque()
    pages = size = 0
    with closing(runner):
        for batch, batch_bytes in _batches(items, runner.batch_size):
            window.append((runner.submit(batch), len(batch), batch_bytes))
            pages, size = pages + len(batch), size + batch_bytes
            slots = runner.slots()
            while window and (window[0][0].done() or pages >= PAGES_A_SLOT * slots or size >= BYTES_A_SLOT * slots):
                pending, count, batch_bytes = window.popleft()
                pages, size = pages - count, size - batch_bytes
                yield from pending.result()
        while window:
            yield from window.popleft()[0].result()


def _batches(items: Iterable[Item], most: int) -> Iterator[tuple[list[Item], int]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(item.data or item.text or "")
        if len(batch) >= most or size >= BYTES_A_BATCH:
            yield batch, size
            batch, size = [], 0
    if batch:
        yield batch, size
