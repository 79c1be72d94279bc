"""One page's way from an item to an outcome, the same in a worker and in the caller's own process."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from extractor.errors import ExtractorError
from extractor.options import Options
from extractor.read.items import Item, read_item

if TYPE_CHECKING:
    from extractor.records import Profile

# Something for each stage to load its word lists and weights for.
WARM_UP_PAGE = """Ada Example
I am a professor at Example University. I received my PhD from Sample College in May 2010.

Publications
A. Example and B. Sample. On examples. Journal of Samples, 2020.
"""


@dataclass(frozen=True)
class Failure:
    """A page that gave no record. `id` is the `source.id` that it would have had, and leads the error's message."""

    id: str
    error: ExtractorError


@dataclass(frozen=True)
class Job:
    """What a run asks of every page."""

    options: Options
    # Records as ready lines of JSON, which spares the one process that writes for all the workers.
    as_lines: bool = False
    include_text: bool = False
    key: str = field(default_factory=lambda: os.urandom(16).hex())


Outcome: TypeAlias = "Profile | bytes | Failure"


def failure(name: str, error: Exception) -> Failure:
    """The error with the page's name before its cause, and without the traceback that would keep the page alive."""
    cause = " ".join(str(error).split())[:1000]
    prefix = f"{name}: " if name else ""
    if isinstance(error, ExtractorError):
        return Failure(name, type(error)(prefix + cause))
    return Failure(name, ExtractorError(f"{prefix}unexpected {type(error).__name__}: {cause}".removesuffix(": ")))


def profile_of(item: Item, options: Options) -> Profile:
    # Imported on use: the process that only hands out pages needs none of this, and saved records need no models.
    from extractor.resolve.refine import refine

    if item.record is not None:
        from extractor.read.saved import parse_record

        profile = parse_record(item.record)
    else:
        from extractor.pipeline import build_profile

        profile = build_profile(read_item(item, max_bytes=options.max_bytes, max_chars=options.max_chars))
        profile.source.url = item.url or profile.source.url
        profile.source.retrieved = item.retrieved
        profile.source.key = item.key
    profile.source.id = item.id
    return refine(profile, min_confidence=options.min_confidence, registry=options.registry)


def run_item(item: Item, job: Job) -> Outcome:
    try:
        return as_asked(profile_of(item, job.options), job)
    except Exception as error:
        return failure(item.id, error)


def as_asked(profile: Profile, job: Job) -> Profile | bytes:
    from extractor.write.jsonl import record_line

    return record_line(profile, include_text=job.include_text).encode() if job.as_lines else profile


@cache
def warm_up() -> None:
    """Load the models, so that no page's time limit pays for it or cuts an import short."""
    profile_of(Item("-", text=WARM_UP_PAGE), Options())
