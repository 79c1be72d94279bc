"""The entries of a part, as the fields that ORCID shows. Blank lines mean nothing, so only a line's shape counts."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from extractor.sites.orcid.layout import Line, Part
from extractor.sites.orcid.wording import Wording

DATE = r"\d{4}(?:-\d\d){0,2}(?![\d-])"
_DATED = re.compile(rf"{DATE}(?: [^|]{{1,40}})? ?\| ?")
_IDENTIFIER = re.compile(r"(?P<relation>.{0,24}?) ?(?P<type>[A-Z][A-Z0-9_-]{1,24}) ?[:：] ?(?P<value>.*)")
_CHECKED = "check_circle"
_POST_PARTS = ("employment", "education", "service")


class Identifier(NamedTuple):
    type: str  # in lower case
    value: str
    relation: str = "self"  # or "part_of", or "related"


class Source(NamedTuple):
    name: str
    line: Line
    is_owner: bool | None  # None where the capture does not mark the difference


@dataclass
class Card:
    head: list[Line]  # the title and venue, or the organization and role
    end: int
    group: str | None = None  # "post", "work" or "funding", where a line gives the type
    type: str | None = None
    dates: str = ""
    funder: str | None = None
    identifiers: list[Identifier] = field(default_factory=list)
    url: str | None = None
    contributors: str | None = None
    details: list[str] | None = None  # the lines of an opened entry
    source: Source | None = None
    printed: dict[str, str] | None = None  # the fields of a post that the print view labels


class _Reader:
    def __init__(self, part: Part, wording: Wording) -> None:
        self.lines, self.kind, self.wording = part.lines, part.kind, wording
        self.index = 0

    def peek(self, ahead: int = 0) -> str:
        index = self.index + ahead
        return self.lines[index].text if index < len(self.lines) else ""

    def take(self) -> str:
        text = self.peek()
        self.index = min(self.index + 1, len(self.lines))
        return text

    def card(self) -> Card:
        first = self.lines[self.index]
        card = Card([first], first.end)
        self.index += 1
        in_head = True
        while self.peek() and not self._source(card):
            if (in_head and self._type_line(card)) or self._field(card):
                in_head = False
            elif in_head:
                card.head.append(self.lines[self.index])
                self.index += 1
            elif self._starts_card() or not self._source_follows():
                break  # a featured work, which has no source lines
            else:
                self.index += 1
            card.end = self.lines[self.index - 1].end
        return card

    def _type_of(self, text: str) -> tuple[str, str | None, str] | None:
        """The group, type and dates, if the line states a type."""
        dated = _DATED.match(text)
        dates, label = (dated[0].rstrip("| "), text[dated.end() :]) if dated else ("", text)
        label = label.partition("|")[0]
        if self.kind in _POST_PARTS and not dated and (post := self.wording.meaning("post", text)):
            return "post", post, ""
        if self.kind == "funding" and self.wording.says("funding", label):
            return "funding", None, dates
        if work := self.wording.meaning("work", label):
            return "work", work, dates
        if dated and self.kind not in _POST_PARTS:
            return "funding" if self.kind == "funding" else "work", None, dates
        return None

    def _type_line(self, card: Card) -> bool:
        found = self._type_of(self.peek())
        # A journal may be called "Design" and a role "Distinction": the real type then follows.
        if not found or (not found[2] and self._type_of(self.peek(1))):
            return False
        if found[0] == "work" and self.kind in _POST_PARTS and self.wording.meaning("post", self.peek(1)):
            return False
        card.group, card.type, card.dates = found
        self.index += 1
        if card.group == "funding" and self.peek() and not self._is_field() and self._source_label() is None:
            card.funder = self.take()
        return True

    def _is_field(self) -> bool:
        return self.wording.says("opened", self.peek()) or self._identifier(self.peek()) is not None

    def _identifier(self, text: str) -> Identifier | None:
        found = _IDENTIFIER.fullmatch(text[:400])
        if not found:
            return None
        relation = found["relation"] and next(
            (key for key in ("part_of", "related") if self.wording.says(key, found["relation"])), None
        )
        return None if relation is None else Identifier(found["type"].lower(), found["value"], relation or "self")

    def _field(self, card: Card) -> bool:
        text, wording = self.peek(), self.wording
        if wording.says("opened", text):
            self._details(card)
        elif (names := wording.after("contributors", text)) and names.lstrip()[:1] in (":", "："):
            self.index += 1
            card.contributors = names.lstrip(" :：") or (self.take() if self._source_label() is None else None)
        elif (url := wording.after("url", text)) and (url := url.lstrip(" :：")).startswith(("http", "www.")):
            self.index += 1
            card.url = url
            # In a post the address comes before the type.
            if not card.group:
                self._type_line(card)
        elif (identifier := self._identifier(text)) and self._is_identifier(card, identifier):
            self.index += 1
            if not identifier.value and self._source_label() is None and not wording.says("opened", self.peek()):
                identifier = identifier._replace(value=self.take())
            card.identifiers.append(identifier)
        else:
            return False
        return True

    def _is_identifier(self, card: Card, identifier: Identifier) -> bool:
        """A venue or a featured title can look like one: "JAMA: The Journal of …"."""
        if self._type_of(self.peek(1)) and identifier.value:
            return card.group is None and self.kind in _POST_PARTS and identifier.type == "issn"
        if " " not in identifier.value:
            return True
        return card.group is not None and not self._starts_card()

    def _starts_card(self) -> bool:
        return bool(self._type_of(self.peek(1)) or (self._type_of(self.peek(2)) and not self._identifier(self.peek(1))))

    def _source_follows(self) -> bool:
        return any(self._source_label(ahead) is not None for ahead in (1, 2)) and self.kind != "featured"

    def _details(self, card: Card) -> None:
        """They end at the source, or at the date of the last change, since a description may hold any line."""
        self.index += 1
        card.details = []
        while self.peek():
            if (rest := self._source_label()) is not None and (not rest or self._marker(rest) is not None):
                return
            card.details.append(self.take())
            if self.wording.says("modified", card.details[-1]) and re.fullmatch(DATE, self.peek()):
                self.index += 1
                return

    def _source_label(self, ahead: int = 0) -> str | None:
        """What stands after "Source:", if the line is that label."""
        rest = self.wording.after("source", self.peek(ahead))
        if rest is None or not (rest.strip() or self.peek(ahead + 1)).startswith((":", "：")):
            return None
        return rest.lstrip(" :：")

    def _marker(self, text: str) -> tuple[bool, str] | None:
        """Whether the words that open the text mark the owner or an organization, and the rest of it."""
        if (rest := self.wording.after("own_source", text)) is not None:
            return True, rest.strip()
        rest = text[len(_CHECKED) :] if text.startswith(_CHECKED) else self.wording.after("other_source", text)
        return None if rest is None else (False, rest.strip())

    def _source(self, card: Card) -> bool:
        name, is_owner = self._source_label(), None
        if name is None:
            return False
        self.index += 1
        while True:
            if marker := self._marker(name):
                is_owner, name = marker
            elif name or not self.peek():
                break
            else:
                name = self.take().lstrip(" :：")
        line = self.lines[self.index - 1]
        if self.wording.says("via", self.peek()) and self.peek(1):
            name = f"{name} {self.take()} {self.take()}"
        card.source, card.end = Source(name, line, is_owner), self.lines[self.index - 1].end
        return True


def read_cards(part: Part, wording: Wording) -> list[Card]:
    reader = _Reader(part, wording)
    cards = []
    while reader.peek():
        cards.append(reader.card())
    return cards
