"""One page to its record, in the caller's own process. Workers take the same way."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from extractor.credentials import blank_credentials, strip_credentials
from extractor.deadline import check_time, time_limit
from extractor.document import Document
from extractor.errors import ExtractorError, Failure, InputError, UsageError
from extractor.options import TIMEOUT, Options
from extractor.read.files import file_items, own_id, path_name
from extractor.read.items import Item, read_item
from extractor.read.limits import MAX_BYTES, MAX_CHARS
from extractor.read.menu import menu_digest
from extractor.read.saved import parse_record, without_credentials
from extractor.records import Profile

if TYPE_CHECKING:
    from extractor.resolve.corrections import Corrections
    from extractor.resolve.institutions import Registry

# Something for each stage to load its word lists and weights for.
WARM_UP_PAGE = """Ada Example
I am a professor at Example University. I received my PhD from Sample College in May 2010.

Publications
A. Example and B. Sample. On examples. Journal of Samples, 2020.
"""


def extract(
    text: str,
    *,
    id: str = "-",
    url: str | None = None,
    min_confidence: float = 0.0,
    registry: Registry | None = None,
    corrections: Corrections | str | os.PathLike[str] | None = None,
    max_bytes: int = MAX_BYTES,
    max_chars: int = MAX_CHARS,
    timeout: float = TIMEOUT,
) -> Profile:
    """The record of one page, given as plain text, Markdown or HTML. A str is always text, never a path.

    `id` and `url` go into `source`. Entries under `min_confidence` are left out, and `registry` fills each
    `institution`. `corrections` is the file that the review page saved.
    A page over `max_bytes`, `max_chars` or `timeout` seconds raises LimitError.
    """
    if not isinstance(text, str):
        raise UsageError(f"extract() takes a str, not {type(text).__name__}; extract_file() reads a file")
    if not isinstance(id, str) or not id:
        raise UsageError(f"id must be a str that is not empty, not {id!r}")
    if not isinstance(url, str | None):
        raise UsageError(f"url must be a str, not {type(url).__name__}")
    options = Options(
        min_confidence=min_confidence,
        registry=registry,
        corrections=load_corrections(corrections),
        max_bytes=max_bytes,
        max_chars=max_chars,
        timeout=timeout,
    )
    return _in_time(Item(id, url=url, text=text), options)


def extract_file(
    path: str | os.PathLike[str],
    *,
    min_confidence: float = 0.0,
    registry: Registry | None = None,
    corrections: Corrections | str | os.PathLike[str] | None = None,
    max_bytes: int = MAX_BYTES,
    max_chars: int = MAX_CHARS,
    timeout: float = TIMEOUT,
    text_field: str | None = None,
) -> Profile:
    """The record of a file that holds one page, of any kind that the command reads.

    The options are those of `extract_many`. A file that cannot be read raises InputError.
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
    name = path_name(path)
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(f"{name}: is a folder; extract_many() reads those")
    every = file_items(name, named=True, text_field=text_field, max_bytes=max_bytes)
    items = list(islice((item for item, _ in every if not item.skipped), 2))
    if len(items) != 1:
        raise InputError(f"{name}: holds " + ("several pages; extract_many() reads those" if items else "no page"))
    item = replace(items[0], id=own_id(items[0]))
    try:
        return _in_time(item, options)
    except ExtractorError as error:
        raise failure(item.id, error).error from None


def load_corrections(given: Corrections | str | os.PathLike[str] | None) -> Corrections | None:
    if given is None:
        return None
    from extractor.resolve.corrections import Corrections

    if not isinstance(given, Corrections | str | os.PathLike):
        raise UsageError(f"corrections must be the path of their file, or Corrections, not {type(given).__name__}")
    return given if isinstance(given, Corrections) else Corrections.load(given)


def profile_of(item: Item, options: Options) -> Profile:
    # Imported on use: the process that only hands out pages needs none of this, and saved records need no models.
    from extractor.resolve.refine import refine

    profile = _extracted(item, options) if item.record is None else without_credentials(parse_record(item.record))
    profile.source.id = strip_credentials(item.id)
    if options.corrections:
        options.corrections.apply(profile)
    return refine(profile, min_confidence=options.min_confidence, registry=options.registry)


def _extracted(item: Item, options: Options) -> Profile:
    from extractor.pipeline import build_profile

    read = read_item(item, max_bytes=options.max_bytes, max_chars=options.max_chars)
    document = _blanked(read)
    check_time()
    profile = build_profile(document)
    source = profile.source
    source.url, source.key = (name and strip_credentials(name) for name in (item.url or source.url, item.key))
    source.retrieved = item.retrieved or source.retrieved
    source.menu = menu_digest(document)
    # What the text shows may also have come by another way, such as the page's metadata.
    return profile if document.original == read.original else without_credentials(profile)


def failure(name: str, error: Exception) -> Failure:
    """The error with the page's name before its cause, and without the traceback that would keep the page alive."""
    name = strip_credentials(name)
    cause = strip_credentials(" ".join(str(error).split()))[:1000]
    prefix = f"{name}: " if name else ""
    if isinstance(error, ExtractorError):
        return Failure(name, type(error)(prefix + cause))
    return Failure(name, ExtractorError(f"{prefix}unexpected {type(error).__name__}: {cause}".removesuffix(": ")))


@cache
def warm_up() -> None:
    """Load the models, so that no page's time limit pays for it."""
    profile_of(Item("-", text=WARM_UP_PAGE), Options())


def _in_time(item: Item, options: Options) -> Profile:
    if item.error is not None:
        raise item.error
    if item.record is None:
        warm_up()
    with time_limit(options.timeout):
        return profile_of(item, options)


def _blanked(document: Document) -> Document:
    """Before any stage sees it: a password and the host after it would pass for an email address."""
    marks = tuple(mark._replace(url=strip_credentials(mark.url)) if mark.url else mark for mark in document.marks)
    return replace(
        document, original=blank_credentials(document.original), text=blank_credentials(document.text), marks=marks
    )
