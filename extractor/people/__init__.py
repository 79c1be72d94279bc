"""Across pages: who is the same person, and one record for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from extractor.options import Options
from extractor.people.crowd import Crowd
from extractor.people.given import each_profile, with_telling_id
from extractor.people.merge import merge_pages
from extractor.records import Profile

if TYPE_CHECKING:
    from extractor.resolve.institutions import Registry


def merge_profiles(profiles: Profile | Iterable[Profile], *, registry: Registry | None = None) -> Iterator[Profile]:
    """One record a person, in the order of the pages' ids, whatever order they come in.

    All the profiles are read first, and kept in a temporary file. A page that is nobody's keeps a record of its own.
    `registry` links the merged records afresh, so that one page's email address can give another's post its employer.
    """
    Options(registry=registry)  # checks it
    return _merged(each_profile(profiles), registry)


def _merged(profiles: Iterable[Profile], registry: Registry | None) -> Iterator[Profile]:
    with closing(Crowd()) as crowd:
        for profile in profiles:
            crowd.add(with_telling_id(profile))
        for pages in crowd.people():
            yield merge_pages(pages, registry)
