"""Teaching, service, memberships, funding and talks, from the sections that list them."""

import re
from bisect import bisect_right
from functools import lru_cache

from extractor.document import Document, Region, Span
from extractor.fields.awards_list import Entry, Listing, is_organization, wording
from extractor.records import Activity, ActivityKind, SectionKind

MAX_TITLE_CHARS = 220

_KINDS = {
    SectionKind.TEACHING: ActivityKind.TEACHING,
    SectionKind.SERVICE: ActivityKind.SERVICE,
    SectionKind.MEMBERSHIPS: ActivityKind.MEMBERSHIP,
    SectionKind.FUNDING: ActivityKind.FUNDING,
    SectionKind.TALKS: ActivityKind.TALK,
}
_COURSE_CODE = re.compile(r"\b[A-Z]{2,5}[ -]?\d{3,4}")
_BEFORE_COURSE = re.compile(r"(?<=[a-z)]) (?=[A-Z]{2,5} ?(?!19|20)\d{3,4})")
_QUOTED = re.compile(r"[\"“«「]([^\"“”«»「」]{12,200})[\"”»」]")
_SENTENCE = re.compile(r"\b(?:I|[Ww]e|[Pp]lease|[Cc]lick|here|you|is|are|was|[Hh]e|[Ss]he|[Jj]e|[Ii]ch)\b")
_MONEY = re.compile(r"[$€£¥]\s?\d")


@lru_cache(maxsize=256)
def _is_activity(text: str) -> bool:
    signs = wording("activities", "service", "membership", "teaching", "talk", "funding")
    return bool(_COURSE_CODE.search(text) or signs.search(text))


def _kind(section: ActivityKind, text: str) -> ActivityKind:
    """A section of service or "activities" also lists talks and memberships."""
    if section is not ActivityKind.SERVICE:
        return section
    kinds = (ActivityKind.SERVICE, ActivityKind.TALK, ActivityKind.TEACHING, ActivityKind.MEMBERSHIP)
    return next((kind for kind in kinds if wording("activities", kind).search(text)), section)


def _title(line: str, fields: list[str]) -> str | None:
    """A quoted title, or else all that is not the organization, as in "Reviewer, Journal of Frost"."""
    if quoted := _QUOTED.search(line):
        return " ".join(quoted[1].split()).strip(" ,.")
    title = ""
    for field in fields:
        if len(title) + len(field) > MAX_TITLE_CHARS or (title and _SENTENCE.search(field)):
            break
        title = _joined(line, title, field)
    return title or None


def _joined(line: str, title: str, field: str) -> str:
    """Two fields with the page's own punctuation between them, where nothing else stands there."""
    if not title:
        return field
    between = line.partition(title[-20:])[2].partition(field[:20])[0]
    return f"{title}{between if 0 < len(between) <= 3 and between.isprintable() else ', '}{field}"


def _activity(document: Document, listing: Listing, entry: Entry, section: ActivityKind) -> Activity | None:
    line = document.text[slice(*entry.head)]
    fields = listing.fields(*entry.head)
    if not fields or _SENTENCE.search(_QUOTED.sub("", fields[0])):
        return None
    telling = _is_activity(line) or bool(_MONEY.search(line))
    in_lines = entry.bulleted or document.text.find("\n", listing.span.start, entry.head.start) >= 0
    if not (telling or entry.date or (in_lines and len(line) < 120)):
        return None
    others = [*fields[1:], *listing.fields(entry.head.end, entry.end)[:3]]
    organization = next((field for field in others if is_organization(field) and not _is_activity(field)), None)
    title = _title(line, fields[: fields.index(organization, 1)] if organization in fields[1:] else fields)
    if title is None or (" " not in title and _is_activity(title) and not organization and not entry.date):
        return None
    return Activity(
        kind=_kind(section, line),
        title=title,
        organization=organization,
        dates=entry.dates(),
        confidence=(0.8 if telling or entry.date else 0.6) if in_lines else 0.4,
        evidence=[document.evidence(entry.start, entry.end)],
    )


def find_activities(document: Document, regions: list[Region], taken: list[Span]) -> list[Activity]:
    """`taken` holds the spans that are already papers, jobs or degrees."""
    taken = sorted(taken)
    activities = []
    for region in regions:
        if region.kind not in _KINDS:
            continue
        listing = Listing(document.text, Span(region.body, region.end), _is_activity, _BEFORE_COURSE)
        for entry in listing.entries():
            middle = (entry.head.start + entry.head.end) // 2
            before = bisect_right(taken, (middle, len(document.text)))
            if before and taken[before - 1].end > middle:
                continue
            if activity := _activity(document, listing, entry, _KINDS[region.kind]):
                activities.append(activity)
    return activities
