"""Profiles as a caller hands them over, and their pages' ids."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing

from extractor.errors import UsageError
from extractor.ledger import Ledger
from extractor.read.saved import without_credentials
from extractor.records import Evidence, Fact, PageWarning, Profile, Source
from extractor.resolve.refine import ENTRY_LISTS


def each_profile(profiles: Profile | Iterable[Profile]) -> Iterator[Profile]:
    if isinstance(profiles, Profile):
        profiles = [profiles]
    for profile in profiles if isinstance(profiles, Iterable) else [profiles]:
        if not isinstance(profile, Profile):
            raise UsageError(f"expected profiles, not {type(profile).__name__}: read_profiles() loads saved records")
        yield without_credentials(profile)


def with_telling_id(profile: Profile) -> Profile:
    """A page that was given no id is named after its text, so that it has one name in all tables, however made."""
    if profile.source.id != "-" or not profile.source.sha256 or profile.pages:
        return profile
    return _with_id(profile, f"text-{profile.source.sha256[:12]}")


def with_unique_ids(profiles: Iterable[Profile]) -> Iterator[Profile]:
    with closing(Ledger()) as ids:
        for profile in profiles:
            name = ids.unique(profile.source.id)
            yield profile if name == profile.source.id else _with_id(profile, name)


def _with_id(profile: Profile, name: str) -> Profile:
    return profile.model_copy(update={"source": profile.source.model_copy(update={"id": name})})


def sources_of(profile: Profile) -> Sequence[Source]:
    """A merged record lists its main page first."""
    return profile.pages if profile.pages else [profile.source]


def page_ids(profile: Profile) -> list[str]:
    return [page.id for page in sources_of(profile)]


def rename_pages(profile: Profile, new_id: Callable[[str], str]) -> None:
    """`new_id` is asked once about each page."""
    names = {name: new_id(name) for name in page_ids(profile)}
    main = next(iter(names))
    profile.source.id = names[main]
    if profile.pages:
        for page in profile.pages:
            page.id = names[page.id]
        for place in every_place(profile):
            place.page = place.page and names.get(place.page, names[main])


def every_place(profile: Profile) -> Iterator[Evidence | PageWarning]:
    """All that names a page in a merged record, each once."""
    facts: list[Fact | PageWarning] = [profile.person, *profile.warnings]
    facts += [entry for name in ENTRY_LISTS for entry in getattr(profile, name)]
    facts += [profile.position] if profile.position else []
    yield from {id(place): place for fact in facts for place in fact.evidence}.values()
    yield from profile.warnings
