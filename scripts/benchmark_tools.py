"""What the benchmark's parts share: the sets of pages, and a timed run of a program."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

COMMAND = (sys.executable, "-m", "extractor")
HOMEPAGE_KINDS = ("fac", "stu", "sci", "int")
MEGABYTE = 1_000_000


class Result(NamedTuple):
    figures: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Setup:
    data: Path
    sample: int | None
    stock: str
    scale: float

    def flat_pages(self) -> list[Path]:
        return self.sampled((self.data / "pages" / "flat").iterdir())

    def homepages(self) -> list[Path]:
        pages = self.data.glob("corpus/*/*/page.txt")
        return self.sampled(page for page in pages if page.parent.name.startswith(HOMEPAGE_KINDS))

    def sampled(self, paths: Iterable[Path]) -> list[Path]:
        every = sorted(paths)
        if not every:
            sys.exit(f"{self.data}: a set of pages is missing")
        return sorted(random.Random(0).sample(every, min(len(every), self.sample or len(every))))


class Run(NamedTuple):
    status: int
    seconds: float
    cpu_seconds: float  # of the command and its workers
    records: int
    messages: str
    total_memory: float  # the peaks of the command and of its workers together, in MB
    worker_memory: float  # the highest peak of one worker

    def require_success(self) -> "Run":
        if self.status:
            sys.exit(f"a timed run failed:\n{self.messages}")
        return self


def run(arguments: Sequence[str | Path], *, watch_memory: bool = False) -> Run:
    """Watching memory takes a little CPU, so timed runs do without."""
    total = worker = 0.0
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        started, used = time.perf_counter(), _children_cpu()
        process = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=output, stderr=messages)
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error, OSError):
                parent = psutil.Process(process.pid)
                workers = [peak_memory(child) for child in parent.children()]
                total, worker = max(total, peak_memory(parent) + sum(workers)), max([worker, *workers])
            time.sleep(0.05)
        status, seconds = process.wait(), time.perf_counter() - started
        output.seek(0)
        messages.seek(0)
        said = messages.read().decode(errors="replace")
        return Run(status, seconds, _children_cpu() - used, sum(1 for _ in output), said, total, worker)


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def peak_memory(process: psutil.Process) -> float:
    """Resident megabytes: the high-water mark where the system keeps one, or else the present figure."""
    status = Path(f"/proc/{process.pid}/status")
    for line in status.read_text().splitlines() if status.exists() else ():
        if line.startswith("VmHWM:"):
            return int(line.split()[1]) * 1024 / MEGABYTE
    return float(process.memory_info().rss / MEGABYTE)
