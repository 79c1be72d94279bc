"""Entries that tell of one fact become one entry, with the evidence of all."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Generic, TypeVar

from extractor.records import Affiliation, DateRange, Degree, Entry, Profile, Publication
from extractor.resolve.same import dates_clash, entry_key, same_entry
from extractor.values.names import same_person

AnyEntry = TypeVar("AnyEntry", bound=Entry)

# An entry is compared with this many earlier facts at most, which keeps the time linear.
_MOST_COMPARED = 150
_MOST_SPELLINGS, _MOST_ADVISORS = 4, 8


@dataclass
class Merged(Generic[AnyEntry]):
    """One fact: its entry, and the entries that stated it, by their places in the input and the fullest first."""

    entry: AnyEntry
    sources: list[int]
    is_disputed: bool = False  # its statements give dates that cannot all hold; the entry has the fullest one's


def merge_entries(entries: Sequence[AnyEntry], *, across_pages: bool = False) -> list[Merged[AnyEntry]]:
    """The facts, in the order in which each is first stated. The entries given are not changed."""
    by_key: dict[Hashable, list[Merged[AnyEntry]]] = defaultdict(list)
    # Full statements go first, so that a vague one can choose among them.
    for number in sorted(range(len(entries)), key=lambda number: _vagueness(entries[number])):
        entry = entries[number]
        facts = by_key[entry_key(entry)]
        fits = [fact for fact in facts[-_MOST_COMPARED:] if _fits(fact, entry, entries, across_pages)]
        if not fits:
            facts.append(Merged(entry, [number]))
            continue
        best = min(fits, key=lambda fact: (_differ_in_tense(fact.entry, entry), abs(fact.sources[0] - number)))
        _absorb(best, entry, across_pages)
        best.sources.append(number)
    return sorted((fact for facts in by_key.values() for fact in facts), key=lambda fact: min(fact.sources))


def merge_repeats(profile: Profile) -> None:
    """Leave each fact of one page's record standing once."""
    for name in ("affiliations", "degrees", "publications", "awards", "activities"):
        setattr(profile, name, [fact.entry for fact in merge_entries(getattr(profile, name))])


def _vagueness(entry: Entry) -> tuple[bool, ...]:
    if not isinstance(entry, Affiliation | Degree):
        return (not entry.corrected,)
    title = entry.role if isinstance(entry, Affiliation) else entry.name
    is_dated = entry.dates.start or entry.dates.end
    return not entry.corrected, entry.confidence < 0.5, not entry.organization, not title, not is_dated


def _fits(fact: Merged[AnyEntry], entry: AnyEntry, entries: Sequence[AnyEntry], across_pages: bool) -> bool:
    if same_entry(fact.entry, entry, across_pages=across_pages):
        return True
    if len(fact.sources) == 1 or not isinstance(fact.entry, Affiliation | Degree):
        return False
    spellings = {getattr(entries[source], "organization", None) for source in fact.sources[:_MOST_SPELLINGS]}
    return any(
        same_entry(fact.entry.model_copy(update={"organization": spelling}), entry, across_pages=across_pages)
        for spelling in spellings - {None, fact.entry.organization}
    )


def _differ_in_tense(kept: Entry, entry: Entry) -> bool:
    if isinstance(kept, Affiliation | Degree) and isinstance(entry, Affiliation | Degree):
        return kept.dates.ongoing != entry.dates.ongoing and not entry.dates.start
    return False


def _absorb(fact: Merged[AnyEntry], repeat: AnyEntry, across_pages: bool) -> None:
    if len(fact.sources) == 1:
        fact.entry = fact.entry.model_copy(update={"evidence": list(fact.entry.evidence)})
    kept = fact.entry
    kept.evidence += [place for place in repeat.evidence if place not in kept.evidence[-_MOST_COMPARED:]]
    if kept.corrected and not repeat.corrected:
        return  # it says it was checked, so it gains no value that nobody saw
    for name, value in repeat:
        own = getattr(kept, name, None)
        if isinstance(own, DateRange):
            fact.is_disputed |= dates_clash(own, value)
            setattr(kept, name, _joined_dates(own, value, isinstance(kept, Degree) and not across_pages))
        elif own is None or (own == [] and name != "evidence"):
            setattr(kept, name, value)
    if isinstance(kept, Publication) and isinstance(repeat, Publication) and len(repeat.authors) > len(kept.authors):
        kept.authors, kept.authors_truncated = repeat.authors, repeat.authors_truncated
    if isinstance(kept, Affiliation | Degree) and isinstance(repeat, Affiliation | Degree):
        new = [name for name in repeat.advisors if not any(_same_advisor(name, known) for known in kept.advisors)]
        kept.advisors = kept.advisors + new[: max(_MOST_ADVISORS - len(kept.advisors), 0)]
    kept.confidence = max(kept.confidence, repeat.confidence)


def _same_advisor(one: str, other: str) -> bool:
    """Of one degree's few advisors, two that differ by a slip of the keys are one."""
    return same_person(one, other) or (len(one) > 9 and SequenceMatcher(None, one[:60], other[:60]).ratio() > 0.9)


def _joined_dates(ours: DateRange, theirs: DateRange, end_may_be_expected: bool) -> DateRange:
    start, end = _finer(ours.start, theirs.start), _finer(ours.end, theirs.end)
    if start and end and start[: len(end)] > end:
        start, end = ours.start, ours.end
    has_ended = any(dates.end and not dates.ongoing for dates in (ours, theirs))
    ongoing = (ours.ongoing or theirs.ongoing) and (end_may_be_expected or not has_ended)
    return DateRange(start=start, end=end, ongoing=ongoing)


def _finer(ours: str | None, theirs: str | None) -> str | None:
    return theirs if not ours or (theirs and theirs.startswith(ours)) else ours
