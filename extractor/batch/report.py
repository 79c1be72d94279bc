"""What the command says about a run: progress, failures and the closing summary."""

from __future__ import annotations

import json
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from extractor.batch.journal import Lines
from extractor.batch.pages import Tally
from extractor.batch.walk import Found
from extractor.credentials import strip_credentials
from extractor.errors import Failure
from extractor.read.items import Item

if TYPE_CHECKING:
    from rich.progress import Progress


def say(message: str) -> None:
    """One line on standard error. File names come from the web, so their control characters are spelt out."""
    harmless = "".join(c if c.isprintable() else repr(c)[1:-1] for c in strip_credentials(message))
    if sys.stderr is None:  # it is closed, and print would turn to standard output
        return
    with suppress(OSError):
        print(f"extractor: {harmless}", file=sys.stderr, flush=True)


class Report:
    def __init__(self, tally: Tally, errors_path: Path | None) -> None:
        self.done = 0
        self.failed = 0
        self._tally = tally
        self._errors_path = errors_path
        self._errors: Lines | None = None
        self._bar: Progress | None = None
        self._started = time.monotonic()
        self._positions: deque[int] = deque()

    def forget_earlier_failures(self) -> None:
        """Those pages are about to be tried again."""
        if self._errors_path is not None:
            with suppress(OSError):
                self._errors_path.unlink()

    def follow(self, items: Iterable[Item]) -> Iterator[Item]:
        """Note where each page ends, since reading runs ahead of the pages that are done."""
        for item in items:
            self._positions.append(self._tally.bytes_read)
            yield item

    def show_progress(self, files: Iterable[Found] | None) -> None:
        """The bar counts bytes, which can be summed ahead for any kind of file. None: the size is not known."""
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

        bar = self._bar = Progress(
            BarColumn(bar_width=24),
            TaskProgressColumn(),
            TextColumn("{task.description}"),
            TimeRemainingColumn(),
            TextColumn("left"),
            console=Console(stderr=True),
            refresh_per_second=4,
            transient=True,
            redirect_stdout=False,
        )
        task = bar.add_task("starting", total=None)
        bar.start()
        if files is not None:
            threading.Thread(target=lambda: bar.update(task, total=sum(f.size for f in files)), daemon=True).start()

    def show_merging(self, done: int, total: int) -> None:
        if self._bar is not None:
            if not done:
                self._bar.update(self._bar.task_ids[0], visible=False)
                self._bar.add_task("", total=total)
            self._bar.update(self._bar.task_ids[-1], completed=done, description=f"merging {total:,} pages,")

    def page_done(self) -> None:
        self.done += 1
        self._advance()

    def page_failed(self, failure: Failure) -> None:
        self.failed += 1
        self._advance()
        say(str(failure.error))
        if self._errors_path is not None:
            self._errors = self._errors or Lines.to_file(self._errors_path)
            line = {"id": failure.id, "error": type(failure.error).__name__, "message": str(failure.error)}
            self._errors.write(json.dumps(line).encode() + b"\n")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()
        if self._errors is not None:
            self._errors.close()

    def summary(self) -> str:
        pages = "page" if self.done == 1 else "pages"
        text = f"{self.done:,} {pages} done, {self._tally.skipped:,} skipped, {self.failed:,} failed"
        if self._tally.resumed:
            text += f", {self._tally.resumed:,} already done"
        text += f" in {time.monotonic() - self._started:.1f} s"
        return f"{text}; failures are in {self._errors_path}" if self._errors else text

    def _advance(self) -> None:
        position = self._positions.popleft()
        if self._bar is not None:
            pages = self.done + self.failed
            rate = pages / max(time.monotonic() - self._started, 1e-3)
            self._bar.update(self._bar.task_ids[0], completed=position, description=f"{pages:,} pages, {rate:,.1f}/s,")
