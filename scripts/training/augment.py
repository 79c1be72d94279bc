"""Variations of a labelled page: shorter, about somebody else, or as another scraper would leave it."""

import random
import re
import textwrap
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from extractor.document import Document, Mark
from extractor.read.draft import Draft, Edit
from extractor.read.text import read_text
from extractor.segment.sections import find_sections
from training.labels import Labelled, Tag, from_original
from training.mentions import completed

_BULLET = re.compile(r"(?m)^[ \t]*(?:•|\d+\.) ")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_CUT = re.compile(r"\n+|(?<=[a-z0-9)]{2}\.) (?=[A-Z])")
_SWAPPED = ("role", "unit", "field", "place", "advisor", "title", "venue", "thesis")
_NAME_WORD = re.compile(r"[A-Z][A-Za-z]+")


def edited(page: Labelled, edits: Iterable[Edit]) -> Labelled:
    document = page.document
    draft = Draft(document.text, [*document.marks, *(Mark(*tag, -1) for tag in page.tags)])
    draft.apply(sorted(edits))
    marks = tuple(mark for mark in draft.marks if mark.level >= 0 and mark.start < mark.end)
    tags = (Tag(*mark[:3]) for mark in draft.marks if mark.level < 0)
    return page.on(Document(draft.text, draft.text, marks=marks, title=document.title, format=document.format), tags)


def _replaced(page: Labelled, pattern: re.Pattern[str], replacement: str) -> Labelled:
    return edited(page, [(*found.span(), replacement) for found in pattern.finditer(page.document.text)])


def _plain(page: Labelled) -> Labelled:
    return replace(page, document=Document(page.document.text, page.document.text))


def _read_again(page: Labelled) -> Labelled:
    document = read_text(page.document.text)
    return page.on(document, from_original(document, page.tags)) if document.format != "html" else page


def without_unread(page: Labelled) -> Labelled:
    long = [span for span in page.spans("unread") if span.end - span.start > 300]
    return edited(page, [(*span, "") for span in long]) if long else page


def under_its_title(page: Labelled) -> Labelled:
    """As the page is read where only its title names the owner."""
    lead = f"{page.document.title[:200]}\n\n"
    text, tags = (
        lead + page.document.text,
        [Tag(label, start + len(lead), end + len(lead)) for label, start, end in page.tags],
    )
    return completed(page.on(Document(text, text, title=page.document.title), tags))


def _with_owner_settled(page: Labelled) -> Labelled:
    if page.whose == "owner" and not any(tag.label == "n" for tag in page.tags):
        return replace(page, whose=None if page.spans("name") or "person" not in page.layers else "unnamed")
    return page


def _prose(text: str, cuts: list[int], heads: list[int]) -> list[tuple[int, int]]:
    """Runs of sentences that tell of a career."""
    runs = [[]]
    for start, end in pairwise(cuts):
        words = text[start:end].split()
        if (
            4 < len(words) < 90
            and sum(map(str.islower, words)) > len(words) / 3
            and text[start:end].rstrip()[-1] in ".。"
        ):
            runs[-1].append((start, end))
        elif runs[-1]:
            runs.append([])
    spans = [(run[0][0], run[:14][-1][1]) for run in runs if run]
    return [(start, end) for start, end in spans if bisect_left(heads, end) - bisect_left(heads, start) > 1]


class Outline:
    """Where a page may be cut: between lines or sentences, outside every statement."""

    def __init__(self, page: Labelled) -> None:
        text, statements = page.document.text, page.statements()
        inside = bytearray(len(text) + 1)
        for start, end in [*(statement.extent for statement in statements), *(tag[1:] for tag in page.tags)]:
            inside[start + 1 : end] = b"\1" * (end - start - 1)
        cuts = [0, *(found.end() for found in _CUT.finditer(text) if not inside[found.end()]), len(text)]
        starts = {cuts[bisect_right(cuts, region.start) - 1] for region in find_sections(page.document)}
        heads = sorted(statement.head.start for statement in statements if statement.head.kind != "title")
        self.page, self.sections = page, []
        for start, end in pairwise(sorted({0, *starts, len(text)})):
            own = cuts[bisect_left(cuts, start) : bisect_right(cuts, end)]
            self.sections.append((own, bisect_left(heads, end) - bisect_left(heads, start)))
        self.prose = _prose(text, cuts, heads)

    def shortened(self, size: int, dice: random.Random) -> Labelled:
        """Each section keeps its opening and a run of its lines, and careers keep the most."""
        text = self.page.document.text
        if len(text) <= size:
            return self.page
        weights = [
            min(cuts[-1] - cuts[0], 4000) ** 0.7 * dice.random() * (4 if facts or not number else 1)
            for number, (cuts, facts) in enumerate(self.sections)
        ]
        edits = []
        for number, ((cuts, _), weight) in enumerate(zip(self.sections, weights, strict=True)):
            room = size * weight / sum(weights) + 300 * (not number)
            if room < 90:
                edits.append((cuts[0], cuts[-1], ""))
            elif room < cuts[-1] - cuts[0]:
                opening = min(bisect_left(cuts, cuts[0] + (12 if number else 250)), len(cuts) - 1)
                first = (
                    opening
                    if dice.random() < 0.5
                    else dice.randint(opening, max(bisect_left(cuts, cuts[-1] - room), opening))
                )
                stop = min(bisect_left(cuts, cuts[first] + room), len(cuts) - 1)
                edits += [(cuts[opening], cuts[first], ""), (cuts[stop], cuts[-1], "")]
        return _with_owner_settled(edited(self.page, edits))

    def biography(self, dice: random.Random) -> Labelled:
        """A paragraph alone. It names the owner in full, in part or not at all."""
        start, end = dice.choice(self.prose)
        page = _plain(edited(self.page, [(0, start, ""), (end, len(self.page.document.text), "")]))
        return _with_owner_settled(_replaced(page, _SPACES, " "))


class Swapper:
    """Other values for a page's pieces, so that the network learns their surroundings too."""

    def __init__(self, values: Mapping[str, Mapping[str, Sequence[str]]], names: Sequence[Sequence[str]]) -> None:
        self._values, self._names = values, names  # by language and kind; given and family names

    def swapped(self, page: Labelled, language: str, share: float, dice: random.Random) -> Labelled:
        text, values = page.document.text, self._values[language]
        marginal = {
            piece.start for statement in page.statements() if "?" in statement.flags for piece in statement.pieces
        }
        chosen: dict[str, str | None] = {}
        edits = []
        for tag in page.tags:
            old, kind = text[tag.start : tag.end], tag.kind
            if kind == "authors" and dice.random() < share:
                edits += [
                    (*found.span(), chosen.setdefault(found[0], dice.choice(dice.choice(self._names))) or found[0])
                    for found in _NAME_WORD.finditer(text, tag.start, tag.end)
                    if found[0] not in text[:300] and found[0].istitle()
                ]
            if (
                kind in (*_SWAPPED, "organization")
                and values.get(kind)
                and tag.start not in marginal
                and "\n" not in old
            ):
                if old not in chosen:
                    new = dice.choice(values[kind])
                    fits = dice.random() < share and (max(old) < "\u0370") == (max(new) < "\u0370")
                    chosen[old] = (
                        (new.lower() if old.islower() else new.upper() if old.isupper() and len(old) > 9 else new)
                        if fits
                        else None
                    )
                edits += [(tag.start, tag.end, chosen[old])] if chosen[old] else []
        page = edited(page, edits)
        return self._renamed(page, dice) if dice.random() < 2 * share else page

    def _renamed(self, page: Labelled, dice: random.Random) -> Labelled:
        text, new = page.document.text, {}
        for span in page.spans("name")[:1]:
            words = _NAME_WORD.findall(text[slice(*span)]) if text[slice(*span)].isascii() else []
            new = {word.lower(): dice.choice(self._names[word == words[-1]]) for word in words if len(word) > 2}
        if not new:
            return page
        pattern = re.compile(rf"\b(?:{'|'.join(new)})\b", re.IGNORECASE | re.ASCII)

        def cased(found: re.Match[str]) -> str:
            name = new[found[0].lower()]
            return name.upper() if found[0].isupper() else name.lower() if found[0].islower() else name

        page = edited(page, [(*found.span(), cased(found)) for found in pattern.finditer(text)])
        title = page.document.title and pattern.sub(cased, page.document.title)
        return replace(page, document=replace(page.document, title=title))


def _flat(page: Labelled, dice: random.Random) -> Labelled:
    page = _plain(page)
    if dice.random() < 0.8:
        page = _replaced(page, _BULLET, "")
    if (
        dice.random() < 0.3
        and len(_NOT_ASCII.findall(page.document.text)) < 40
        and max(page.document.text, default="") < "\u2e80"
    ):
        page = _replaced(page, _NOT_ASCII, "")
    return _replaced(page, _SPACES, " ")


def _soup(page: Labelled) -> Labelled:
    """A line for each HTML element."""
    text, edits = page.document.text, defaultdict(lambda: ["", ""])
    for mark in page.document.marks:
        if mark.kind in ("bold", "italic", "link"):
            for place, side in ((mark.start - 1, 1), (mark.end, 0)):
                if 0 <= place < len(text):
                    edits[place][side] = "\n"
    page = edited(_plain(page), [(at, at + 1, f"{before}{text[at]}{after}") for at, (before, after) in edits.items()])
    return _read_again(_replaced(page, _BULLET, ""))


def _wrapped(page: Labelled, dice: random.Random) -> Labelled:
    width, hang, edits = dice.randint(70, 115), " " * dice.choice((0, 0, 2, 4)), []
    for line in re.finditer(rf"[^\n]{{{width},}}", page.document.text):
        place = line.start()
        for part in textwrap.wrap(line[0], width, expand_tabs=False, drop_whitespace=False, break_on_hyphens=False)[
            :-1
        ]:
            place += len(part)
            edits += [(at, at + 1, "\n" + hang) for at in (place - 1, place) if page.document.text[at] == " "][:1]
    return _read_again(edited(_plain(page), edits))


def reformed(page: Labelled, dice: random.Random) -> Labelled:
    if page.document.text.count("\n") < 4:
        return page
    match dice.choices(("same", "plain", "flat", "soup", "wrapped"), (32, 40, 17, 5, 6))[0]:
        case "plain":
            return _plain(page)
        case "flat":
            return _flat(page, dice)
        case "soup":
            return _soup(page)
        case "wrapped":
            return _wrapped(page, dice)
    return page
