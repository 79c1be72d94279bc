"""A record in words and positions, for the three views that people read: summary, card and review page."""

from typing import Literal, NamedTuple

from extractor.people.career import position_of
from extractor.records import Activity, Affiliation, Award, Coauthor, DateRange, Degree, Profile, Publication

Listed = Affiliation | Degree | Publication | Award | Activity

DOUBTFUL_BELOW = 0.7
NO_NAME = "No owner named"
_MOST_TICKS = 6


class Caption(NamedTuple):
    title: str
    detail: str
    when: str


class Bar(NamedTuple):
    """A job or degree, placed in percent of the timeline's width. It has no width if only one of its ends is known."""

    entry: Affiliation | Degree
    kind: Literal["job", "degree"]
    left: float
    width: float


class Timeline(NamedTuple):
    bars: list[Bar]
    ticks: list[tuple[int, float]]  # a year and its place


def joined(*parts: str | None, by: str = ", ") -> str:
    return by.join(part for part in parts if part)


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def period(dates: DateRange) -> str:
    """In years, with an expected one in brackets; the record has the months."""
    start, end = (dates.start or "")[:4], (dates.end or "")[:4]
    if dates.ongoing:
        return f"{start}–({end})".lstrip("–") if end else f"{start}–now" if start else "now"
    if start and not end:
        return f"from {start}"
    return end if start in ("", end) else f"{start}–{end}"


def caption(entry: Listed) -> Caption:
    if isinstance(entry, Publication):
        return Caption(entry.title, entry.venue or "", str(entry.year or ""))
    if isinstance(entry, Affiliation):
        title = entry.role
    elif isinstance(entry, Degree):
        title = joined(entry.name or (entry.level or "degree").capitalize(), entry.field)
    else:
        title = entry.title
    detail = entry.organization or getattr(entry, "unit", None) or ""
    return Caption(title or detail or "Untitled", detail if title else "", period(entry.dates))


def headline(profile: Profile) -> str:
    """The main job or, for a student, the degree in progress."""
    if position := position_of(profile):
        return joined(position.role, position.organization or position.unit)
    studies = next((degree for degree in profile.degrees if degree.dates.ongoing), None)
    if studies is None:
        return ""
    title, detail, _ = caption(studies)
    return joined(f"{title} (in progress)", detail)


def totals(profile: Profile) -> list[str]:
    counts = [
        (len(profile.affiliations), "affiliation", None),
        (len(profile.degrees), "degree", None),
        (len(profile.publications), "publication", None),
        (len(profile.coauthors), "co-author", None),
        (len(profile.awards), "award", None),
        (len(profile.activities), "activity", "activities"),
        (len(profile.warnings), "warning", None),
    ]
    return [counted(*count) for count in counts if count[0]]


def top_coauthors(profile: Profile, most: int) -> list[Coauthor]:
    return sorted(profile.coauthors, key=lambda coauthor: -len(coauthor.publications))[:most]


def _moment(date: str) -> float:
    """A date in years, in the middle of what it leaves open."""
    return int(date[:4]) + ((int(date[5:7]) - 0.5) / 12 if len(date) > 4 else 0.5)


def timeline(profile: Profile) -> Timeline:
    """Dated and current jobs and degrees, latest first. "Now" is just after the record's last date, not today."""
    entries: list[Affiliation | Degree] = [*profile.affiliations, *profile.degrees]
    moments = [_moment(date) for entry in entries for date in (entry.dates.start, entry.dates.end) if date]
    if not moments:
        return Timeline([], [])
    expected = {_moment(entry.dates.end) for entry in entries if entry.dates.ongoing and entry.dates.end}
    past = {*moments, *(paper.year + 0.5 for paper in profile.publications if paper.year)} - expected
    now = max(past, default=min(moments) - 1) + 0.5
    moments += [now] * any(entry.dates.ongoing for entry in entries)
    first, last = int(min(moments)), max(moments) + 0.4

    def place(moment: float) -> float:
        return round(100 * (moment - first) / (last - first), 2)

    bars = []
    for entry in entries:
        dates = entry.dates
        ends = [_moment(date) for date in (dates.start, dates.end) if date]
        ends += [now] if dates.ongoing and not dates.end else []
        if ends:
            left, right = place(min(ends)), place(max(ends))
            bars.append(Bar(entry, "degree" if isinstance(entry, Degree) else "job", left, round(right - left, 2)))
    step = next((step for step in (1, 2, 5, 10, 20, 50) if (last - first) / step <= _MOST_TICKS), 1000)
    ticks = [(year, place(year)) for year in range(first + -first % step, int(last) + 1, step)]
    return Timeline(sorted(bars, key=lambda bar: (-round(bar.left + bar.width, 1), -bar.left)), ticks)
