"""Merge the statements of one fact into one affiliation or degree."""

from collections.abc import Iterable
from dataclasses import dataclass

from extractor.fields.career.mentions import MARGINAL
from extractor.fields.career.statements import Statement
from extractor.records import DateRange, DegreeLevel
from extractor.values.degrees import degree_level, doctorate_kind
from extractor.values.wording import includes, key_words, same_organization, same_wording

# Statements are compared with this many earlier facts at most, which keeps the time linear.
_MOST_COMPARED = 150


@dataclass
class CareerFact:
    """The fullest statement comes first."""

    statements: list[Statement]
    dates: DateRange
    level: DegreeLevel | None
    is_disputed: bool = False

    @property
    def is_degree(self) -> bool:
        return self.statements[0].is_degree

    @property
    def title(self) -> str | None:
        return next((statement.title for statement in self.statements if statement.title), None)

    @property
    def organizations(self) -> list[str]:
        return [statement.organization.text for statement in self.statements if statement.organization]

    def value(self, kind: str) -> str | None:
        return next(filter(None, (statement.value(kind) for statement in self.statements)), None)

    def absorb(self, other: "CareerFact") -> None:
        self.statements += other.statements
        ours, theirs = self.dates, other.dates
        self.is_disputed |= _dates_clash(ours, theirs)
        start, end = _finer(ours.start, theirs.start), _finer(ours.end, theirs.end)
        if start and end and start[: len(end)] > end:
            start, end = ours.start, ours.end
        ongoing = any(d.ongoing and (d.end or not end or self.is_degree) for d in (ours, theirs))
        self.dates = DateRange(start=start, end=end, ongoing=ongoing)


def _finer(ours: str | None, theirs: str | None) -> str | None:
    return theirs if not ours or (theirs and theirs.startswith(ours)) else ours


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and not one.startswith(other) and not other.startswith(one))


def _dates_clash(one: DateRange, other: DateRange) -> bool:
    if _differ(one.start, other.start) or _differ(one.end, other.end):
        return True
    return any(a.start and b.end and a.start[:4] > b.end[:4] for a, b in ((one, other), (other, one)))


def _same_place(fact: CareerFact, other: CareerFact) -> bool:
    ours, theirs = fact.organizations[:4], other.organizations
    if any(same_organization(one, two) for one in ours for two in theirs):
        return True
    # One statement may name the school alone, where another names it as the unit of its university.
    return any(
        unit and same_wording(unit, name)
        for unit, names in ((fact.value("unit"), theirs), (other.value("unit"), ours))
        for name in names
    )


def _same_degree(fact: CareerFact, other: CareerFact) -> bool:
    if fact.level != other.level or not fact.title or not other.title:
        return False
    if fact.level == DegreeLevel.DOCTORATE and doctorate_kind(fact.title) != doctorate_kind(other.title):
        return False
    if fact.organizations and other.organizations and not _same_place(fact, other):
        return False
    if fact.level == DegreeLevel.DOCTORATE:
        return not _differ(
            fact.dates.end and fact.dates.end[:3], other.dates.end and other.dates.end[:3]
        ) or not _dates_clash(fact.dates, other.dates)
    ours, theirs = fact.value("field"), other.value("field")
    two_subjects = (
        ours and theirs and not (includes(ours, theirs) or includes(theirs, ours) or same_wording(ours, theirs))
    )
    return not two_subjects and not _dates_clash(fact.dates, other.dates)


def _same_job(fact: CareerFact, other: CareerFact) -> bool:
    ours, theirs = fact.dates, other.dates
    if _dates_clash(ours, theirs) or (ours.ongoing and theirs.end) or (theirs.ongoing and ours.end):
        return False
    if not fact.title or not other.title:
        return _same_place(fact, other)
    if other.organizations and not _same_place(fact, other):
        return False
    if same_wording(fact.title, other.title):
        units = fact.value("unit"), other.value("unit")
        two_posts = (
            fact.statements[0].head.notes[MARGINAL] > 0.5
            and units[0]
            and units[1]
            and not same_wording(units[0], units[1])
        )
        return not two_posts
    # "Professor" in the header and "Regents Professor" in the biography, both current, are one job.
    short, long = sorted((fact.title, other.title), key=len)
    shortened = includes(long, short) and key_words(long)[-1:] == key_words(short)[-1:]
    return shortened and ((ours.ongoing and theirs.ongoing) or bool(ours.start and theirs.start))


def merge_statements(statements: Iterable[Statement]) -> list[CareerFact]:
    """In the order in which the page first tells of each."""
    singles = [
        CareerFact([statement], statement.dates, degree_level(statement.head.text) if statement.is_degree else None)
        for statement in statements
    ]
    # Full statements go first, so that a vague one can choose among them.
    singles.sort(key=lambda fact: (not fact.organizations, not fact.title, not (fact.dates.start or fact.dates.end)))
    facts: list[CareerFact] = []
    for single in singles:
        same = _same_degree if single.is_degree else _same_job
        fits = [fact for fact in facts[-_MOST_COMPARED:] if fact.is_degree == single.is_degree and same(fact, single)]
        if not fits:
            facts.append(single)
            continue
        place = single.statements[0].head.first
        best = min(
            fits,
            key=lambda fact: (
                fact.dates.ongoing != single.dates.ongoing and not single.dates.start,
                abs(fact.statements[0].head.first - place),
            ),
        )
        best.absorb(single)
    return sorted(facts, key=lambda fact: min(statement.head.first for statement in fact.statements))
