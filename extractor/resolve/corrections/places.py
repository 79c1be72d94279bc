"""Where a correction's words are now, and which entry stands on them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from extractor.records import Correction, Entry, Evidence, Quote
from extractor.resolve.corrections.pages import Sheet
from extractor.resolve.corrections.values import DATING, NAMING, Value, values_of
from extractor.values.wording import includes, same_wording

_MOST_REPEATS = 50
_NEIGHBOURHOOD = 200  # characters; the review page keeps fewer
_FIRST_UNSPACED_SCRIPT = "\u0e00"
_NOT_LETTERS, _NOT_WORDS = re.compile(r"[\W\d_]+"), re.compile(r"[\W_]+")


class UnfitError(Exception):
    """Says why a correction cannot be applied."""


class Found(NamedTuple):
    place: Evidence
    has_neighbours: bool  # the line around it is known to be as it was


def find_quote(quote: Quote, sheet: Sheet, is_same_text: bool) -> list[Found]:
    """Every place that may be the quoted one."""
    text, size = sheet.text, len(quote.words)
    if is_same_text and quote.at is not None and (text is None or text[quote.at : quote.at + size] == quote.words):
        return [Found(Evidence(start=quote.at, end=quote.at + size, text=quote.words, page=sheet.id), True)]
    if text is None:
        alike = {place.start: place for place in sheet.evidence if has_words(place, quote)}
        return [Found(place.model_copy(), False) for place in alike.values()]
    found = [
        Found(
            Evidence(start=start, end=end, text=text[start:end], page=sheet.id),
            is_same_text or _has_neighbours(quote, text, start, end),
        )
        for start, end in islice(_occurrences(quote.words, text), _MOST_REPEATS)
    ]
    return [each for each in found if each.has_neighbours] or [each for each in found if _is_whole(each.place, text)]


def has_words(place: Evidence, quote: Quote) -> bool:
    return place.text.split() == quote.words.split()


def overlaps(ours: Sequence[Evidence], theirs: Sequence[Evidence]) -> bool:
    """By half of the shorter place, since another model draws other edges."""
    return any(
        2 * (min(a.end, b.end) - max(a.start, b.start)) >= min(a.end - a.start, b.end - b.start) > 0
        for a in ours
        for b in theirs
    )


def choose_entry(correction: Correction, entries: Sequence[Entry]) -> Entry | None:
    """Of the entries on a correction's words, the one that it is about, if one looks like it."""
    readings = [values for values in (correction.was, correction.values) if values]
    scored = []
    for entry in entries:
        own = values_of(correction.of, entry)
        scored.append((max((_likeness(own, each, correction.shares_words) for each in readings), default=1), entry))
    best = max((score for score, _ in scored), default=0)
    rivals = [entry for score, entry in scored if score == best > 0]
    if any(values_of(correction.of, rival) != values_of(correction.of, rivals[0]) for rival in rivals):
        raise UnfitError("it fits several entries")
    return rivals[0] if rivals else None


def _likeness(ours: Mapping[str, Value], theirs: Mapping[str, Value], has_siblings: bool) -> int:
    """Nothing unless they agree on all that names an entry. "Lecturer" may be a sibling of "Senior Lecturer"."""
    named, dated = (
        [(str(ours[name]), str(theirs[name])) for name in names if ours.get(name) and theirs.get(name)]
        for names in (NAMING, DATING)
    )
    for a, b in named:
        if not (same_wording(a, b) or (not has_siblings and (includes(a, b) or includes(b, a)))):
            return 0
    if not named or (has_siblings and any(a[:4] != b[:4] for a, b in dated)):
        return 0
    return 1 + sum(ours.get(name) == value for name, value in theirs.items())


def _occurrences(words: str, text: str) -> Iterator[tuple[int, int]]:
    """Lines may be broken elsewhere now."""
    return (found.span() for found in re.finditer(r"\s+".join(map(re.escape, words.split())), text))


def _is_whole(place: Evidence, text: str) -> bool:
    """Whether it cuts no word in two, as "Intern" would "International"."""
    pairs = (text[max(edge - 1, 0) : edge + 1] for edge in (place.start, place.end))
    return not any(len(pair) == 2 and pair.isalnum() and max(pair) < _FIRST_UNSPACED_SCRIPT for pair in pairs)


def _has_neighbours(quote: Quote, text: str, start: int, end: int) -> bool:
    """Numbers before an entry do not count: a list is numbered anew when it grows."""
    if quote.before is None or quote.after is None:
        return False
    before = _NOT_LETTERS.sub("", text[max(start - _NEIGHBOURHOOD, 0) : start].rpartition("\n")[2])
    after = _NOT_WORDS.sub("", text[end : end + _NEIGHBOURHOOD].partition("\n")[0])
    led, followed = _NOT_LETTERS.sub("", quote.before), _NOT_WORDS.sub("", quote.after)
    return (before.endswith(led) if led else not before) and (after.startswith(followed) if followed else not after)
