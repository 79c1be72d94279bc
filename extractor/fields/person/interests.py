"""The owner's research interests, from a list under their heading or from a sentence that names them."""

import re
from functools import cache

from extractor import wordlists
from extractor.document import Region
from extractor.records import SectionKind

MAX_INTERESTS = 15
MAX_WORDS = 7
MAX_CHARS = 700

_SEPARATOR = re.compile(r"(?<!-),|[;•·|\n、，；]|\s[-–*]\s|以及")
_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）|[:：][^\n]*")
_NUMBERING = re.compile(r"^\W*(?:\d{1,2}[.)、]\s*)?")
_SENTENCE_END = re.compile(r"\.(?:\s|$|(?=[A-Z]))|[。!?]|\n\n")
_SENTENCE_WORD = re.compile(
    r"\b(?:I|[Mm]y|[Ww]e|[Oo]ur|[Hh]e|[Ss]he|[Hh]is|[Hh]er|is|are|am|has|have|[Jj]e|ma|mes|[Ii]ch)\b|\d{3}|@|://|[我。]"
)
_LAST_PAIR = re.compile(" and | et | und ")


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    def any_of(key: str) -> str:
        phrases = sorted(wordlists.words("person", key), key=len, reverse=True)
        return "|".join(map(re.escape, phrases)).replace("\\ ", "\\s")

    return (
        re.compile(rf"(?:{any_of('interest_openers')})(?![a-z]):?\s*"),
        re.compile(rf"^(?:(?:{any_of('interest_fillers')})\s+)+"),
        re.compile(rf"\b(?:{any_of('interest_closers')})\b"),
        re.compile(rf"\b(?:{any_of('interest_endings')})(?=\s?(?:[.,;\n]|$))"),
    )


def _items(listing: str) -> list[str]:
    """The short items at the start of a list."""
    _, fillers, _, endings = _patterns()
    listing = endings.sub("", listing)
    pieces = [piece.strip() for piece in _SEPARATOR.split(_ASIDE.sub("", listing)) if piece.strip()]
    if len(pieces) > 1 and "\n" not in listing.strip() and "•" not in listing and not pieces[-1].startswith("and "):
        pieces[-1:] = _LAST_PAIR.split(pieces[-1], maxsplit=1)
    items = []
    for piece in pieces:
        item = fillers.sub("", _NUMBERING.sub("", piece)).strip(" .。等")
        if len(item.split()) > MAX_WORDS or len(item) > 70 or _SENTENCE_WORD.search(item) or ". " in item:
            break
        if len(item) > 1:
            items.append(" ".join(item.split()))
    return items


def _from_sentence(text: str, start: int, end: int) -> list[str]:
    openers, _, closers, _ = _patterns()
    for opener in openers.finditer(text, start, end):
        # "If you are interested in joining us" is addressed to the reader.
        if re.search(
            r"\b(?:you|students|those|anyone|who)\b", text[max(0, opener.start() - 30) : opener.start()], re.I
        ):
            continue
        sentence = _SENTENCE_END.split(text[opener.end() : min(end, opener.end() + MAX_CHARS)], maxsplit=1)[0]
        if items := _items(closers.split(_ASIDE.sub("", sentence), maxsplit=1)[0]):
            return items
    return []


def find_interests(text: str, regions: list[Region]) -> list[str]:
    interests: list[str] = []
    for region in regions:
        # Under a bare "Research" stand projects and papers as often as interests.
        if region.kind is SectionKind.INTERESTS and not interests:
            body = text[region.body : min(region.end, region.body + MAX_CHARS)]
            interests = _from_sentence(text, region.start, region.body + len(body))
            if not interests and text[region.start : region.body].strip().lower() != "research":
                interests = _items(body.strip().split("\n\n\n")[0] if "\n" in text else _SENTENCE_END.split(body)[0])
    for region in regions:
        if not interests and region.kind in (SectionKind.HEADER, SectionKind.BIOGRAPHY):
            interests = _from_sentence(text, region.body, min(region.end, region.body + 5 * MAX_CHARS))
    return list(dict.fromkeys(interests))[:MAX_INTERESTS]
