"""Many pages to their records, from Python."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Literal

from extractor.batch.cluster import Cluster
from extractor.batch.pages import Tally, iter_pages
from extractor.batch.pool import Pool
from extractor.batch.run import run_in_order
from extractor.batch.task import Job, Outcome
from extractor.batch.walk import walk
from extractor.errors import Failure, InputError, UsageError
from extractor.options import TIMEOUT, Options, require_count
from extractor.page import load_corrections
from extractor.read.files import path_name
from extractor.read.items import Item
from extractor.read.limits import MAX_BYTES, MAX_CHARS
from extractor.records import Profile

if TYPE_CHECKING:
    from distributed import Client

    from extractor.resolve.corrections import Corrections
    from extractor.resolve.institutions import Registry

OnError = Literal["raise", "skip"] | Callable[[Failure], object]


def extract_many(
    *paths: str | os.PathLike[str],
    texts: Iterable[str] | Mapping[str, str] | None = None,
    jobs: int | None = None,
    client: Client | None = None,
    on_error: OnError = "raise",
    min_confidence: float = 0.0,
    registry: Registry | None = None,
    corrections: Corrections | str | os.PathLike[str] | None = None,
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
        corrections=load_corrections(corrections),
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
    names = [path_name(path) for path in paths]
    items = iter_pages(walk(names), options, Tally()) if texts is None else _text_items(texts)
    runner = Pool(Job(options), jobs) if client is None else Cluster(Job(options), client)
    profiles = _profiles(run_in_order(items, runner), on_error)
    return _audited(profiles, options.corrections) if options.corrections else profiles


def _audited(profiles: Generator[Profile, None, None], corrections: Corrections) -> Iterator[Profile]:
    audit = corrections.audit()
    with closing(profiles):
        for profile in profiles:
            audit.note(profile)
            yield profile
    for misfit in audit.misfits():
        warnings.warn(misfit, stacklevel=2)


def _text_items(texts: Iterable[str] | Mapping[str, str]) -> Iterator[Item]:
    named = texts.items() if isinstance(texts, Mapping) else ((f"-:{n}", text) for n, text in enumerate(texts, 1))
    for name, text in named:
        if isinstance(text, str):
            yield Item(str(name), text=str(text))
        else:
            yield Item(str(name), error=InputError(f"expected a str, not {type(text).__name__}"))


def _profiles(outcomes: Generator[Outcome, None, None], on_error: OnError) -> Generator[Profile, None, None]:
    with closing(outcomes):
        for outcome in outcomes:
            if not isinstance(outcome, Failure):
                assert isinstance(outcome, Profile)
                yield outcome
            elif callable(on_error):
                on_error(outcome)
            elif on_error == "raise":
                raise outcome.error
