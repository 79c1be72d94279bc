"""Worker processes on this machine."""

import os
import threading
from concurrent.futures import Future
from contextlib import suppress
from math import ceil
from pathlib import Path
from queue import SimpleQueue

from extractor.batch.task import Job, Outcome, run_item
from extractor.batch.worker import Worker
from extractor.read.items import Item

CPU_QUOTA_FILES = (
    ("/sys/fs/cgroup/cpu.max",),
    ("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "/sys/fs/cgroup/cpu/cpu.cfs_period_us"),
)


def usable_cores() -> int:
    """The cores that this process may run on, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in CPU_QUOTA_FILES:
        with suppress(OSError, ValueError):  # no such file, or "max"
            quota, period = (int(word) for name in names for word in Path(name).read_text("ascii").split())
            if quota > 0:
                cores = min(cores, ceil(quota / period))
    return cores


class Pool:
    """A thread waits on each worker. Both start when there is work for them, so one page starts one process."""

    batch_size = 1

    def __init__(self, job: Job, jobs: int | None) -> None:
        self._job = job
        self._size = jobs or usable_cores()
        self._workers: list[Worker] = []
        self._queue: SimpleQueue[tuple[list[Item], Future[list[Outcome]]] | None] = SimpleQueue()

    def slots(self) -> int:
        return self._size

    def submit(self, items: list[Item]) -> Future[list[Outcome]]:
        future: Future[list[Outcome]] = Future()
        if all(item.record is not None for item in items) and not (self._job.as_lines or self._job.options.registry):
            # Opening a saved record here costs less than receiving it from a worker.
            future.set_result([run_item(item, self._job) for item in items])
            return future
        self._queue.put((items, future))
        if len(self._workers) < self._size:
            self._workers.append(Worker())
            # A daemon, so that a run that its caller abandons cannot hold up the program's exit.
            threading.Thread(target=self._attend, args=(self._workers[-1],), daemon=True).start()
        return future

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
            self._queue.put(None)

    def _attend(self, worker: Worker) -> None:
        while (request := self._queue.get()) is not None:
            items, future = request
            try:
                future.set_result([worker.run(item, self._job) for item in items])
            except Exception as error:
                future.set_exception(error)
