"""The functions that turn pages into records."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Literal

from extractor.batch.alarm import time_limit
from extractor.batch.cluster import Cluster
from extractor.batch.pages import Tally, iter_pages
from extractor.batch.pool import Pool
from extractor.batch.run import run_in_order
from extractor.batch.task import Failure, Job, Outcome, failure, profile_of, warm_up
from extractor.batch.walk import walk
from extractor.errors import ExtractorError, InputError, UsageError
from extractor.options import TIMEOUT, Options, require_count
from extractor.read.items import Item
from extractor.read.limits import MAX_BYTES, MAX_CHARS
from extractor.records import Profile

if TYPE_CHECKING:
    from distributed import Client

    from extractor.resolve.institutions import Registry

OnError = Literal["raise", "skip"] | Callable[[Failure], object]
LONGEST_PATH = 4096


def extract(
    text: str,
    *,
    min_confidence: float = 0.0,
    registry: Registry | None = None,
    max_bytes: int = MAX_BYTES,
    max_chars: int = MAX_CHARS,
    timeout: float = TIMEOUT,
) -> Profile:
    """The record of one page, given as plain text, Markdown or HTML. A str is always text, never a path.

    Entries under `min_confidence` are left out, and `registry` fills each `institution`.
    A page over `max_bytes`, `max_chars` or `timeout` seconds raises LimitError.
    """
    if not isinstance(text, str):
        raise UsageError(f"extract() takes a str, not {type(text).__name__}; extract_file() reads a file")
    options = Options(
        min_confidence=min_confidence, registry=registry, max_bytes=max_bytes, max_chars=max_chars, timeout=timeout
    )
    return _extract_here(Item("-", text=text), options)


def extract_file(
    path: str | os.PathLike[str],
    *,
    min_confidence: float = 0.0,
    registry: Registry | None = None,
    max_bytes: int = MAX_BYTES,
    max_chars: int = MAX_CHARS,
    timeout: float = TIMEOUT,
    text_field: str | None = None,
) -> Profile:
    """The record of a file that holds one page: text, Markdown, HTML or PDF, gzipped or not.

    The options are those of `extract_many`. A file that cannot be read raises InputError.
    """
    options = Options(
        min_confidence=min_confidence,
        registry=registry,
        max_bytes=max_bytes,
        max_chars=max_chars,
        timeout=timeout,
        text_field=text_field,
    )
    name = _path_name(path)
    if name and os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(f"{name}: is a folder; extract_many() reads those")
    items = list(islice(iter_pages(walk([name]), options, Tally()), 2))
    if len(items) != 1:
        raise InputError(f"{name}: holds " + ("several pages; extract_many() reads those" if items else "no page"))
    try:
        return _extract_here(items[0], options)
    except ExtractorError as error:
        raise failure(items[0].id, error).error from None


def extract_many(
    *paths: str | os.PathLike[str],
    texts: Iterable[str] | Mapping[str, str] | None = None,
    jobs: int | None = None,
    client: Client | None = None,
    on_error: OnError = "raise",
    min_confidence: float = 0.0,
    registry: Registry | None = None,
    max_bytes: int = MAX_BYTES,
    max_chars: int = MAX_CHARS,
    timeout: float = TIMEOUT,
    text_field: str | None = None,
) -> Iterator[Profile]:
    """The records of many pages: lazily, in order, and in parallel.

    Give files and folders as `paths`, or the pages themselves as `texts` (a mapping's keys become the ids).
    They are extracted by `jobs` processes, by default one a core, or on the Dask cluster of `client`.
    `on_error` is "raise", "skip", or a function that is given each page's Failure.
    `text_field` names the field of JSON Lines that holds the page; the other options are those of `extract`.
    """
    options = Options(
        min_confidence=min_confidence,
        registry=registry,
        max_bytes=max_bytes,
        max_chars=max_chars,
        timeout=timeout,
        text_field=text_field,
    )
    if paths and texts is not None:
        raise UsageError("give extract_many() paths or texts=, not both")
    if texts is not None and (isinstance(texts, str | bytes) or not isinstance(texts, Iterable)):
        raise UsageError("texts= takes many texts, such as a list; extract() takes one")
    if not callable(on_error) and on_error not in ("raise", "skip"):
        raise UsageError(f'on_error must be "raise", "skip" or a function, not {on_error!r}')
    if jobs is not None:
        require_count("jobs", jobs)
    if client is not None and (jobs is not None or not hasattr(client, "nthreads")):
        raise UsageError("client= takes a distributed.Client, whose cluster sets the number of jobs")
    names = [_path_name(path) for path in paths]
    items = iter_pages(walk(names), options, Tally()) if texts is None else _text_items(texts)
    runner = Pool(Job(options), jobs) if client is None else Cluster(Job(options), client)
    return _profiles(run_in_order(items, runner), on_error)


def _extract_here(item: Item, options: Options) -> Profile:
    if item.error is not None:
        raise item.error
    if item.record is None:
        warm_up()
    with time_limit(options.timeout):
        return profile_of(item, options)


def _path_name(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"expected a path, not {type(path).__name__}; pass many paths as *paths, and pages as texts=")
    name = os.fsdecode(path)
    if "\0" in name or len(name) > LONGEST_PATH or ("\n" in name and not os.path.lexists(name)):
        raise UsageError("expected a path, but this looks like a page; pass it to extract(), or in texts=")
    return name


def _text_items(texts: Iterable[str] | Mapping[str, str]) -> Iterator[Item]:
    named = texts.items() if isinstance(texts, Mapping) else ((f"-:{n}", text) for n, text in enumerate(texts, 1))
    for name, text in named:
        if isinstance(text, str):
            yield Item(str(name), text=str(text))
        else:
            yield Item(str(name), error=InputError(f"expected a str, not {type(text).__name__}"))


def _profiles(outcomes: Generator[Outcome, None, None], on_error: OnError) -> Iterator[Profile]:
    with closing(outcomes):
        for outcome in outcomes:
            if not isinstance(outcome, Failure):
                assert isinstance(outcome, Profile)
                yield outcome
            elif callable(on_error):
                on_error(outcome)
            elif on_error == "raise":
                raise outcome.error
