"""How recent a record is."""

import re
from contextlib import suppress
from email.utils import parsedate_to_datetime

from extractor.people.given import sources_of
from extractor.records import Activity, Affiliation, Award, Degree, Profile

_ISO_DATE = re.compile(r"(?:19|20)\d\d(?:-\d\d){0,2}(?!\d)")
_PACKED_DATE = re.compile(r"((?:19|20)\d\d)[/.]?(0[1-9]|1[0-2])[/.]?([0-3]\d)")


def crawl_date(retrieved: str | None) -> str | None:
    """A crawler's date, as far as it is certain: "03/04/2021" gives the year alone."""
    if not retrieved:
        return None
    if packed := _PACKED_DATE.match(retrieved):
        return "-".join(packed.groups())
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retrieved).date().isoformat()
    found = _ISO_DATE.search(retrieved)
    return found[0] if found else None


def latest_crawl(profile: Profile) -> str | None:
    return max(filter(None, (crawl_date(page.retrieved) for page in sources_of(profile))), default=None)


def latest_year(profile: Profile) -> str | None:
    """Of a paper or of a start."""
    entries: list[Affiliation | Degree | Award | Activity] = [*profile.affiliations, *profile.degrees]
    entries += [*profile.awards, *profile.activities]
    years = [f"{paper.year:04}" for paper in profile.publications if paper.year]
    return max(years + [entry.dates.start[:4] for entry in entries if entry.dates.start], default=None)


def as_of(profile: Profile) -> str | None:
    return latest_crawl(profile) or latest_year(profile)


def is_later(one: Profile, other: Profile) -> bool:
    """By their crawls, if both are dated and differ, or else by their facts. False where it cannot be told."""
    ours, theirs = latest_crawl(one), latest_crawl(other)
    if not (ours and theirs) or ours.startswith(theirs) or theirs.startswith(ours):
        ours, theirs = _latest_fact(one), _latest_fact(other)
    return bool(ours and theirs and ours > theirs)


def _latest_fact(profile: Profile) -> str | None:
    """An end that has come counts too."""
    dates = [job.dates for job in profile.affiliations] + [degree.dates for degree in profile.degrees]
    ends = [each.end[:4] for each in dates if each.end and not each.ongoing]
    return max(filter(None, [latest_year(profile), *ends]), default=None)


def newest_first(pages: list[Profile]) -> list[Profile]:
    """Pages of which it cannot be told keep their order."""
    all_crawled = all(map(latest_crawl, pages))
    return sorted(pages, key=lambda page: (all_crawled and latest_crawl(page), _latest_fact(page) or ""), reverse=True)
