"""The chance that an entry is one of the owner's papers and that its title is exactly right.

A logistic model weighs what the taggers thought against what they cannot see: the rest of the list.
"""

import json
import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from extractor.records import Publication, SectionKind
from extractor.segment.entries import Entries
from extractor.segment.entries.layout import Placed
from extractor.segment.entries.path import IN_TITLE, TITLE_END, TITLE_START
from extractor.tag.lexicon import MODELS
from extractor.tag.tokens import Tokens
from extractor.values.phrases import words_of

WEIGHTS = "publication_confidence.json"

_OTHER_LISTS = frozenset(
    SectionKind(kind) for kind in ("talks", "people", "teaching", "funding", "projects", "awards", "service", "news")
)
_NEAR = 200  # tokens between two entries of one list
_TOP = 60  # tokens among which the owner is usually named


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads((MODELS / WEIGHTS).read_text("utf-8"))
    return weights


def confidence(signs: dict[str, float]) -> float:
    odds = sum(_weights()[name] * value for name, value in signs.items())
    return min(round(1 / (1 + math.exp(-odds)), 3), 0.99)


def _log_odds(chance: float) -> float:
    return math.log((chance + 0.003) / (1.003 - chance))


def _pattern(entry: Placed) -> tuple[bool, ...]:
    """On which sides of the title the authors and the venue stand."""
    title = entry.reading.title[0]
    groups = (entry.reading.authors, entry.reading.venues)
    return tuple(any((first < title) == before for first, _ in parts) for parts in groups for before in (True, False))


def signs_of(
    tokens: Tokens, entries: Entries, placed: Sequence[Placed], publications: Sequence[Publication]
) -> list[dict[str, float]]:
    """For each entry, the numbers that its confidence is made from."""
    names = [{w for w in words_of(" ".join(a.name for a in paper.authors)) if len(w) > 1} for paper in publications]
    uses = Counter(word for words in names for word in words)
    uses.update({word.casefold() for word in tokens.words[:_TOP]})
    with_authors = sum(map(bool, names)) / max(len(names), 1)
    patterns = [_pattern(entry) for entry in placed]
    found = []
    for number, (entry, paper) in enumerate(zip(placed, publications, strict=True)):
        first, stop = entry.reading.title
        chances = entries.chances[first:stop]
        # An edge is sure if its own tag is, or if the title's tags stop there.
        before, *inside, after = (
            float(entries.chances[place, IN_TITLE].sum()) if 0 <= place < len(tokens) else 0.0
            for place in (first - 1, first, stop - 1, stop)
        )
        start = float(chances[0, TITLE_START])
        end = float(chances[-1, TITLE_END if len(chances) > 1 else TITLE_START])
        neighbours = [
            other
            for other in (number - 1, number + 1)
            if 0 <= other < len(placed)
            and max(placed[other].first - entry.stop, entry.first - placed[other].stop) < _NEAR
        ]
        found.append(
            {
                "base": 1.0,
                "title": _log_odds(float(chances[:, IN_TITLE].sum()) / len(chances)),
                "title_start": _log_odds(max(start, inside[0] * (1 - before))),
                "title_end": _log_odds(max(end, inside[1] * (1 - after))),
                "short_title": len(chances) <= 2,
                "authors": bool(paper.authors),
                "no_authors_unlike_others": with_authors * (not paper.authors),
                "known_author": any(uses[word] > 1 for word in names[number]),
                "venue": bool(paper.venue),
                "year": bool(paper.year),
                "neighbours": len(neighbours),
                "like_neighbours": sum(patterns[other] == patterns[number] for other in neighbours),
                "under_publications": entry.section is SectionKind.PUBLICATIONS,
                "under_other_list": entry.section in _OTHER_LISTS,
            }
        )
    return found
