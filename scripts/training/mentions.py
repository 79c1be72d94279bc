"""Labels as an annotation of their page: what the network is to say, and where nothing is known."""

import re
from collections import defaultdict
from collections.abc import Iterator

import regex

from extractor.document import Span
from extractor.nlp.annotation import Annotation, Link, Mention
from extractor.nlp.page import Page
from extractor.nlp.pairs import linkable
from extractor.nlp.scheme import DATE, LAYERS, TRAITS, WHOSE
from extractor.values.degrees import degree_level
from training.labels import DATES, Labelled, Piece, Statement, Tag

_INITIAL = r"\p{Lu}\b\.?"
_BETWEEN_NAMES = r"(?:,? |-|\n+)"
_CAPITALISED_BEFORE = regex.compile(r"(?r)(?<!Dr|Prof|Professor|Mr|Ms|Mrs|\. \p{Lu}\p{Ll}*)(?<=\p{Lu}\p{Ll}+) ")
_CAPITALISED_AFTER = regex.compile(r",? \p{Lu}")
_YEAR_LINE = re.compile(r"^[^\w\n]{0,6}((?:19|20)\d\d)[^\w\n]{0,6}$", re.MULTILINE)
_PROCEEDINGS = re.compile(r"Proc(?:eedings|\.)?\s+(?:of\s+)?(?:[Tt]he\s+)?(?:\d{4}\s+)?(?:\d+\w\w\s+)?(?:ACM |IEEE )?$")


def _name_mentions(page: Labelled) -> Iterator[Tag]:
    """Labels give a few of the owner's mentions. These are the rest, with "?" where one may be somebody else's."""
    text = page.document.text
    for key, kind in (("n", "name"), ("k", "alias")):
        names = {text[slice(*span)] for span in page.spans(kind)}
        for name in sorted(name for name in names if max(name) > "\u2e80" and len(name) > 1):
            yield from (
                Tag(key, *found.span())
                for found in re.finditer(r"\s?".join(map(re.escape, "".join(name.split()))), text)
            )
    words = {
        word
        for span in page.spans("name")
        for word in regex.findall(r"[\p{L}--\p{Lo}]{2,}", text[slice(*span)], regex.V1)
    }
    if not words:
        return
    word = rf"(?<![\w/@])(?=\p{{Lu}})(?i:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})(?![\w@/])"
    for found in regex.finditer(rf"({word})(?:{_BETWEEN_NAMES}(?:{_INITIAL} ?){{0,2}}(?!\1)({word})){{0,3}}", text):
        if found[2]:
            doubtful = "papers" not in page.layers and regex.search(
                r"[,.]|and", text[max(found.start() - 4, 0) : found.end() + 4]
            )
        else:
            doubtful = _CAPITALISED_AFTER.match(text, found.end()) or _CAPITALISED_BEFORE.match(text, 0, found.start())
            doubtful = doubtful or regex.search(r"\b\p{Lu}\.? ?$", text[max(found.start() - 4, 0) : found.start()])
        yield Tag("n?" if doubtful else "n", *found.span())


def _year_headings(page: Labelled) -> Iterator[Tag]:
    """Labels give a year heading only where an entry needs it."""
    papers = [statement for statement in page.statements() if statement.head.kind == "title"]
    for found in _YEAR_LINE.finditer(page.document.text) if papers else ():
        if any(0 < paper.extent.start - found.end() < 40 for paper in papers):
            yield Tag("YR", *found.span(1))


def completed(page: Labelled) -> Labelled:
    """With the tags that follow from those that were given."""
    taken, tags = bytearray(len(page.document.text)), []
    for tag in page.tags:
        if tag.kind == "venue" and (lead := _PROCEEDINGS.search(page.document.text, max(tag.start - 50, 0), tag.start)):
            tag = tag._replace(start=lead.start())
        taken[tag.start : tag.end] = b"\1" * (tag.end - tag.start)
        tags.append(tag)
    for tag in (*_name_mentions(page), *_year_headings(page)):
        if 1 not in taken[tag.start : tag.end]:
            taken[tag.start : tag.end] = b"\1" * (tag.end - tag.start)
            tags.append(tag)
    return page.on(page.document, tags)


def words_of(page: Page, start: int, end: int) -> tuple[int, int]:
    """The tokens of a stretch, from its first word to its last."""
    (first, stop), words = page.tokens.covering(start, end), page.tokens.words
    while first < stop and not words[first].isalnum():
        first += 1
    while first < stop and not words[stop - 1][0].isalnum():
        stop -= 1
    return first, stop


def place_of(page: Page, piece: Piece) -> tuple[str, int, int]:
    """The kind and the tokens of a piece's mention. A date's are those of the date that the grammar found there."""
    if piece.kind in DATES:
        found = next((date for date in page.dates if date.start < piece.end and piece.start < date.end), None)
        return DATE, *(page.tokens.covering(found.start, found.end) if found else (0, 0))
    first, stop = words_of(page, piece.start, piece.end)
    while piece.kind == "authors" and stop - first > 1 and not page.tokens.words[stop - 1][0].isalpha():
        stop -= 1  # a footnote's number
    return "year_heading" if piece.kind == "year" and piece.implied else piece.kind, first, stop


def traits_of(statement: Statement, text: str) -> dict[str, float]:
    """Of its head. A level that is not known is left out."""
    head, is_lone = statement.head, statement.head.kind == "organization"
    traits = {"current": "*" in statement.flags, "marginal": "?" in statement.flags}
    if is_lone:
        traits |= {"lone_job": not statement.is_degree, "lone_degree": statement.is_degree}
    if statement.is_degree and (level := statement.level or degree_level(text[head.start : head.end])):
        traits |= {name: name == level for name in ("doctorate", "master", "bachelor", "other")}
    return {name: float(value) for name, value in traits.items()}


def is_doubtful_paper(statement: Statement) -> bool:
    kinds = {piece.kind for piece in statement.pieces}
    return "title" in kinds and "?" in statement.flags and "authors" not in kinds


def annotation_from(labelled: Labelled, page: Page, extra: tuple[Mention, ...] = (), fill: bool = True) -> Annotation:
    """With `fill`, every anchor has every trait, as the network's do; without, only those that are known."""
    traits: dict[tuple[str, int, int], dict[str, float]] = {mention[:3]: {} for mention in extra}
    pairs: dict[tuple, list[float]] = defaultdict(lambda: [1.0, 0.0, 0.0])
    for statement in labelled.statements():
        if is_doubtful_paper(statement):
            continue
        places = {piece: place for piece in statement.pieces if (place := place_of(page, piece))[1] < place[2]}
        for place in places.values():
            traits.setdefault(place, {})
        if (head := places.get(statement.head)) and head[0] != "title":
            traits[head] |= traits_of(statement, page.tokens.text)
        for anchor, anchor_place in places.items():
            if anchor == statement.head or anchor.kind == "organization":
                for piece, place in places.items():
                    if place != anchor_place and piece != statement.head:
                        pair = pairs[anchor_place, place]
                        pair[1:] = pair[1] or piece.kind in ("start", "both"), pair[2] or piece.kind in ("end", "both")
    for tag in labelled.tags:
        if tag.label == "YR":
            traits.setdefault(("year_heading", *words_of(page, tag.start, tag.end)), {})
    defaults = dict.fromkeys(TRAITS, 0.0) if fill else {}
    mentions = [Mention(*place, traits=defaults | known) for place, known in traits.items() if place[0] != DATE]
    mentions = linkable(page, mentions)
    numbers = {mention[:3]: number for number, mention in enumerate(mentions)}
    links = [
        Link(numbers[a], numbers[b], *chances) for (a, b), chances in pairs.items() if a in numbers and b in numbers
    ]
    return Annotation(
        mentions + list(_names(labelled, page)), links, {who: float(who == labelled.whose) for who in WHOSE}
    )


def _names(labelled: Labelled, page: Page) -> Iterator[Mention]:
    for tag in labelled.tags:
        if tag.kind in LAYERS["person"] and "?" not in tag.label:
            first, stop = words_of(page, *Span(tag.start, tag.end))
            is_part = tag.kind == "name" and not regex.search(r"[\s.\p{Lo}]", page.tokens.text[tag.start : tag.end])
            if first < stop:
                yield Mention("name_part" if is_part else tag.kind, first, stop)
