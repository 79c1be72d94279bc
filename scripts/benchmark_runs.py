"""Whole runs of the command: memory, parallel speed, and every page that we have."""

import json
import random
import shlex
import string
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmark_tools import COMMAND, Result, Setup, run

NEW_WORDS_A_PAGE = 30


@contextmanager
def folder_of(pages: Sequence[Path], copies: int = 1, *, new_words: int = 0) -> Iterator[Path]:
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        for number, page in enumerate(list(pages) * copies):
            words = "".join(" " + "".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(new_words))
            label = f"{number:06}-{page.parent.name}-{page.name}"
            Path(name, label).write_bytes(page.read_bytes() + words.encode())
        yield Path(name)


def worker_memory(setup: Setup) -> Iterator[Result]:
    pages = setup.flat_pages() + setup.homepages() + setup.sampled(setup.data.glob("corpus/*/*/page.pdf"))
    pages += setup.sampled((setup.data / "pages" / "html").iterdir())
    with folder_of(pages) as folder:
        peak = run([*COMMAND, folder, "--jobs", "1"], watch_memory=True).require_success().worker_memory
    yield Result(f"one worker over {len(pages):,} pages: {peak:.0f} MB at its peak", "under 300 MB", 0 < peak < 300)


def two_jobs(setup: Setup) -> Iterator[Result]:
    """By the clock, start-up included."""
    with folder_of(setup.flat_pages()) as folder:
        one, two = (run([*COMMAND, folder, "--jobs", jobs]).require_success() for jobs in "12")
    gain = one.seconds / two.seconds
    yield Result(
        f"{one.records:,} pages: one job {one.records / one.seconds:.1f} pages/s, "
        f"two jobs {two.records / two.seconds:.1f}: {gain:.2f} times",
        "1.7 times or more",
        gain >= 1.7,
    )
    hours = 10_000_000 / two.records * two.seconds / 3600
    yield Result(f"10 million such pages: {hours:.1f} hours on two cores, or {2 * hours:.0f} core-hours")


def memory_over_pages(setup: Setup) -> Iterator[Result]:
    """Each copy of a page gets words never seen before, as real pages do, so that a growing vocabulary shows."""
    runs = []
    for copies in (1, 10):
        with folder_of(setup.flat_pages(), copies, new_words=NEW_WORDS_A_PAGE) as folder:
            runs.append(run([*COMMAND, folder, "--jobs", "2"], watch_memory=True).require_success())
    few, many = runs
    growth = many.total_memory / few.total_memory - 1
    yield Result(
        f"the command and two workers: {few.total_memory:.0f} MB over {few.records:,} pages, "
        f"{many.total_memory:.0f} MB over {many.records:,}: {growth:+.0%}",
        "within 20%",
        growth <= 0.2,
    )


def every_page(setup: Setup) -> Iterator[Result]:
    sets = {
        "pages": [path for path in (setup.data / "pages").rglob("*") if path.is_file()],
        "every form of the corpus": [path for path in setup.data.glob("corpus/*/*/*") if path.suffix != ".json"],
    }
    for name, paths in sets.items():
        pages = setup.sampled(paths)
        with folder_of(pages) as folder:
            done = run([*COMMAND, folder])
        all_done = done.status == 0 and done.records == len(pages)
        figures = f"{name}: {done.records:,} records from {len(pages):,} files in {done.seconds:.0f} s"
        yield Result(figures if all_done else f"{figures}\n{done.messages}", "no failure", all_done)


def pdf_against_text(setup: Setup) -> Iterator[Result]:
    def core(form: str) -> float:
        scorer = [sys.executable, str(setup.data / "tools" / "score"), str(setup.data / "corpus" / "dev")]
        options = ["--only", "cv", "--form", form, "--json", "--run", shlex.join(COMMAND)]
        table = subprocess.run([*scorer, *options], capture_output=True, check=True).stdout
        return float(json.loads(table)["all"]["CORE"])

    pdf, text = core("page.pdf"), core("page.txt")
    close = text > 0 and pdf >= text - 0.05
    yield Result(f"CORE of the dev CVs: {pdf:.3f} as PDF, {text:.3f} as text", "within 0.05", close)
