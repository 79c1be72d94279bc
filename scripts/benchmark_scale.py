"""Time and memory on huge and degenerate pages, at a size and at ten times that size."""

import multiprocessing
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import psutil

from benchmark_tools import MEGABYTE, Result, Setup, peak_memory
from extractor import LimitError, extract
from extractor.page import warm_up

HEAD = "Ada Example\nProfessor, Example University\n\nPublications\n"
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
# Linear growth is tenfold, and quadratic a hundredfold. Below these floors a ratio is noise.
MOST_GROWTH = 20
LEAST_SECONDS, LEAST_MEGABYTES = 0.02, 5.0


def _word(chance: random.Random) -> str:
    return "".join(chance.choices(SYLLABLES, k=3)).capitalize()


def _names(chance: random.Random, count: int) -> str:
    return ", ".join(f"{_word(chance)} {_word(chance)}" for _ in range(count))


def _paper(chance: random.Random, authors: int) -> str:
    title = f"A study of {_word(chance).lower()} models for learning {_word(chance).lower()} networks"
    venue = f"Journal of Examples, {chance.randint(1, 40)}(2):1-12, {chance.randint(1990, 2020)}"
    return f"{_names(chance, authors - 1)} and Ada Example. {title}. {venue}.\n"


CASES: dict[str, tuple[int, Callable[[random.Random, int], str]]] = {
    "papers on a page": (5000, lambda chance, size: "".join(_paper(chance, 4) for _ in range(size))),
    "authors on a paper": (3000, _paper),
    "letters in one word": (1_900_000, lambda _, size: "a" * size),
    "open brackets": (200_000, lambda _, size: "([{" * (size // 3)),
    "words after open brackets": (50_000, lambda _, size: "(Ab " * size),
    "commas": (200_000, lambda _, size: "," * size),
    "words between commas": (50_000, lambda _, size: "Ab, " * size),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    papers: int
    authors: int


def _cost(case: str, size: int) -> Cost:
    text = HEAD + CASES[case][1](random.Random(0), size)
    warm_up()
    before, started = psutil.Process().memory_info().rss / MEGABYTE, time.process_time()
    papers = extract(text).publications
    seconds, authors = time.process_time() - started, sum(len(paper.authors) for paper in papers)
    return Cost(seconds, peak_memory(psutil.Process()) - before, len(papers), authors)


def _cost_in_new_process(case: str, size: int) -> Cost:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_cost, case, size).result()


def ten_times_the_size(setup: Setup) -> Iterator[Result]:
    for case, (full_size, _) in CASES.items():
        size = max(round(full_size * setup.scale / 10), 2)
        try:
            small, large = _cost_in_new_process(case, size), _cost_in_new_process(case, 10 * size)
        except LimitError as error:
            yield Result(f"{case}: {error}", "linear", False)
            continue
        yield Result(
            f"{size:,} and {10 * size:,} {case}: {small.seconds:.2f} and {large.seconds:.2f} s, "
            f"{small.megabytes:.0f} and {large.megabytes:.0f} MB more; "
            f"the larger gave {large.papers:,} papers with {large.authors:,} authors",
            f"at most {MOST_GROWTH} times the time and memory",
            large.seconds <= MOST_GROWTH * max(small.seconds, LEAST_SECONDS)
            and large.megabytes <= MOST_GROWTH * max(small.megabytes, LEAST_MEGABYTES),
        )
