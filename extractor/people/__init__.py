"""Across pages: who is the same person, and one record for each."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from extractor.people.crowd import Crowd
from extractor.people.given import each_profile, with_telling_id
from extractor.people.merge import merge_pages
from extractor.records import Profile


def merge_profiles(profiles: Profile | Iterable[Profile]) -> Iterator[Profile]:
    """One record a person, in the order of the pages' ids, whatever order they come in.

    All the profiles are read first, and kept in a temporary file. A page that is nobody's keeps a record of its own.
    """
    with closing(Crowd()) as crowd:
        for profile in each_profile(profiles):
            crowd.add(with_telling_id(profile))
        yield from map(merge_pages, crowd.people())
