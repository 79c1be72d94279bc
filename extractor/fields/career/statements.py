"""Tie each head to its pieces: a statement is one place where the page tells of one job or degree."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from extractor import wordlists
from extractor.document import Span
from extractor.fields.career.mentions import CURRENT, READING, Mention
from extractor.fields.career.pairs import Places
from extractor.records import DateRange
from extractor.tag.network import Floats
from extractor.values.wording import same_organization

_LIKELY = 0.45
_BEST_EMPLOYER, _BEST_SCHOOL = 0.08, 0.2  # the best of a head's organizations needs less
_FURTHER_ORGANIZATION = 0.35
_SURE = 0.95
_NEAR = 45  # tokens


@dataclass
class Statement:
    head: Mention
    organization: Mention | None
    link: float  # the chance that the organization is the head's
    pieces: dict[str, list[Mention]] = field(default_factory=lambda: defaultdict(list))  # by kind, likeliest first

    @property
    def is_degree(self) -> bool:
        return self.head.kind == "degree"

    @property
    def title(self) -> str | None:
        return None if self.head.kind == "organization" else self.head.text

    @property
    def is_implied(self) -> bool:
        """Whether the organization is taken from elsewhere on the page."""
        return self.organization is not None and abs(self.organization.first - self.head.first) > _NEAR

    @property
    def span(self) -> Span:
        parts = [self.head, *(piece for pieces in self.pieces.values() for piece in pieces)]
        parts += [self.organization] if self.organization and not self.is_implied else []
        return Span(min(part.span.start for part in parts), max(part.span.end for part in parts))

    def value(self, kind: str) -> str | None:
        return self.pieces[kind][0].text if self.pieces[kind] else None

    @property
    def dates(self) -> DateRange:
        start = end = None
        current = bool(self.head.notes[CURRENT] > 0.5)
        stated_current = False
        for mention in self.pieces["date"]:
            assert mention.date is not None
            first, last = mention.date.first, mention.date.last
            if mention.date.lone:
                as_start, as_end, as_both = mention.notes[READING + 1 : READING + 4]
                may_start = not mention.date.expected and (
                    current or not self.is_degree or len(self.pieces["date"]) > 1
                )
                if as_start > max(as_end, as_both) and (may_start or as_start > _SURE):
                    last = None
                elif self.is_degree or as_end > as_both:
                    first = None
            if not (start and first) and not (end and last):
                start, end = start or first, end or last
                stated_current |= mention.date.ongoing or mention.date.expected
        if start and end and start[: len(end)] > end:
            start = None
        ongoing = stated_current or (current and (not end or (self.is_degree and not start)))
        return DateRange(start=start, end=end, ongoing=ongoing)


@cache
def _unit_between() -> re.Pattern[str]:
    before, after = ("|".join(map(re.escape, wordlists.words("career", key))) for key in ("before_unit", "after_unit"))
    acronym, coined = r"[A-Z]{4,8}", r"[A-Z][a-z]{1,12}[A-Z][A-Za-z]{1,12}"
    return re.compile(rf"\s(?:{before})\s({acronym}|{coined})\s(?:{after})\s")


def unit_by_spelling(text: str, statement: Statement) -> str | None:
    """In "a postdoc in X at Y" the tagger takes an unknown X for a subject, but an acronym or coined word is a name."""
    if statement.head.kind != "role" or statement.organization is None:
        return None
    between = _unit_between().fullmatch(text, statement.head.span.end, statement.organization.span.start)
    return between[1] if between else None


def _gap(one: Mention, other: Mention) -> int:
    return max(one.first - other.stop, other.first - one.stop)


def _is_part(first: Mention, second: Mention) -> bool:
    """Two names with only a comma between them are a part and its whole: "Speech Lab, Siemens"."""
    return second.span.start - first.span.end <= len(", ")


def _share(statements: list[Statement], kind: str, pieces: list[Mention]) -> None:
    """Hand out the pieces of a head that has several organizations: "intern at A (2018) and at B (2019)"."""
    places = [statement.organization or statement.head for statement in statements]
    if len(pieces) == len(statements):
        for statement, piece in zip(statements, sorted(pieces, key=lambda piece: piece.first), strict=True):
            statement.pieces[kind].append(piece)
        return
    for piece in pieces:
        nearest = min(range(len(places)), key=lambda n: _gap(piece, places[n]) + (piece.first < places[n].first))
        for_all = kind in ("date", "field") and piece.first < places[0].first
        for statement in statements if for_all else [statements[nearest]]:
            statement.pieces[kind].append(piece)


def _statements_of(head: Mention, offers: dict[str, list[tuple[float, Mention]]]) -> list[Statement]:
    statements = [Statement(head, head, 1.0)] if head.kind == "organization" else []
    for chance, organization in offers.pop("organization", []):
        if statements:
            repeated = any(
                s.organization and same_organization(s.organization.text, organization.text) for s in statements
            )
            wanted = (
                chance > _FURTHER_ORGANIZATION
                and not repeated
                and _gap(head, organization) < _NEAR
                and head.kind == "role"
            )
        else:
            wanted = chance > (_BEST_EMPLOYER if head.kind == "role" else _BEST_SCHOOL)
        if wanted:
            statements.append(Statement(head, organization, chance))
    statements.sort(key=lambda statement: (statement.organization or head).first)
    if len(statements) == 2 and _is_part(*(statement.organization or head for statement in statements)):
        part = statements.pop(0)
        statements[0].link = max(statements[0].link, part.link)
        offers["unit"].append((1.0, part.organization or head))
    statements = statements or [Statement(head, None, 0.0)]
    for kind, offered in offers.items():
        _share(statements, kind, [piece for chance, piece in offered if chance > _LIKELY])
    if not statements[0].organization and statements[0].pieces["unit"]:
        # Where the page names nothing above the unit, the unit is the organization.
        statements[0].organization = statements[0].pieces["unit"].pop(0)
    return statements


def tie(mentions: Sequence[Mention], pairs: Places, chances: Floats) -> Iterator[Statement]:
    offers: dict[int, dict[str, list[tuple[float, Mention]]]] = defaultdict(lambda: defaultdict(list))
    for chance, (head, piece) in sorted(zip(chances.tolist(), pairs.tolist(), strict=True), reverse=True):
        offers[head][mentions[piece].kind].append((chance, mentions[piece]))
    for number, mention in enumerate(mentions):
        if mention.is_head:
            yield from _statements_of(mention, offers[number])
