"""What the owner model sees of each mention of a name, and of the page as a whole.

Most features recur from one mention to the next, so the functions that spell them out are cached.
"""

import re
from bisect import bisect_right
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from extractor.document import Document, Region
from extractor.fields.person.mentions import Mention, cue_after, cue_before
from extractor.fields.person.words import read_word, traits_of, usage_of
from extractor.values.names import fold_name

SAMPLE_CHARS = 5000

_PIECE = re.compile(r"\n|[^\W\d_]+|\d+|[^\w\s]")
_WEB_NAME = re.compile(r"~\w+|github\.(?:com/[\w-]+|io)|linkedin\.com/in/[\w-]+")
_NAMED_THING = re.compile(
    r"(?:,? [JS]r\.)? (?:Building|Hall|Chair|Award|Prize|Institute|Center|Hospital|Library|Ave|St)\b"
)
_SOMEONE_ELSE = re.compile(r"[Aa]dvis[eo]|upervis|[Mm]entor|\b(?:with|under|led by|hosted by)\b")
_MAY_BE_SOMEONE_ELSE = re.compile("vis|entor|with|under|ed by")  # far quicker to look for
_PRONOUNS = {
    "i": ("I", "my", "My", "I'm"),
    "we": ("We", "we", "our", "Our"),
    "he": ("He", "She", "his", "her", "His", "Her"),
}
_TITLES = ("Dr.", "Prof.", "Professor", "Dr", "Prof")

_scale = int.bit_length


class _Side(NamedTuple):
    """What stands on one side of a mention. `telling` words give it to a mentor before it, or a building after it."""

    features: tuple[str, ...]
    nearest_class: str
    cue: str | None
    telling: bool


@lru_cache(maxsize=20_000)
def _context(piece: str) -> tuple[str, str]:
    """A neighbouring piece as itself, if it is an everyday word, and as its class."""
    if piece.isdigit():
        return ("year", "9") if len(piece) == 4 else ("9", "9")
    if not piece.isalpha():
        return (piece, piece) if piece.isascii() or piece in "©’" else ("symbol", "symbol")
    if piece >= "\u3040":
        return (piece[:2] if piece[0] in "的教副博老我姓男女" else "cjk"), "cjk"
    if piece[0].islower():
        return (piece if usage_of(piece).lower >= 4 else "lower"), "lower"
    word = read_word(piece)
    if word.kind == "N":
        return f"N{min(word.usage.given, 2)}{min(word.usage.family, 2)}{min(word.usage.capital, 3)}", "N"
    return (word.folded.title() if word.kind == "T" or word.usage.capital >= 5 else word.kind), word.kind


def _before(text: str, start: int) -> _Side:
    pieces = map(_context, _PIECE.findall(text, max(0, start - 30), start)[-3:])
    (third, _), (second, second_class), (first, first_class) = [("^", "^"), ("^", "^"), ("^", "^"), *pieces][-3:]
    features = f"<{first}", f"<<{second} {first}", f"<2{second}", f"<3{third}", f"<c{second_class} {first_class}"
    floor = max(0, start - 45)
    mentor = _MAY_BE_SOMEONE_ELSE.search(text, floor, start) and _SOMEONE_ELSE.search(text, floor, start)
    return _Side(features, first_class, cue_before(text, start), bool(mentor))


def _after(text: str, end: int) -> _Side:
    pieces = [*map(_context, _PIECE.findall(text, end, end + 36)[:4]), ("$", "$"), ("$", "$"), ("$", "$"), ("$", "$")]
    (first, first_class), (second, second_class), (third, _), (fourth, _) = pieces[:4]
    ordered = f">{first}", f">>{first} {second}", f">2{second}", f">c{first_class} {second_class}"
    unordered = f">n{first}", f">n{second}", f">n{third}", f">n{fourth}"
    return _Side(ordered + unordered, first_class, cue_after(text, end), bool(_NAMED_THING.match(text, end)))


@lru_cache(maxsize=4096)
def _company(
    opening: str | None, closing: str | None, mentor: bool, eponym: bool, rank: int, size: int
) -> tuple[str, ...]:
    return (
        f"eponym{eponym}{rank == 0}",
        f"mentor{mentor}",
        f"cue<{opening}/{size}",
        f"cue>{closing}/{size}",
        f"cues:{opening} {closing} {min(rank, 2)}",
        f"rank{rank}/{size}",
    )


@lru_cache(maxsize=4096)
def _position(distance: int, layout: str, section: str, size: int) -> tuple[str, ...]:
    return f"layout:{layout}", f"at{distance}", f"at{distance // 2}:{layout}/{size}", f"in:{section}"


@lru_cache(maxsize=4096)
def _looks(glued_before: bool, glued_after: bool, broken: bool, tight: bool, cases: int) -> tuple[str, ...]:
    return f"glued{glued_before}{glued_after}", f"gaps{broken}{tight}", f"case{cases}"


@lru_cache(maxsize=4096)
def _frequency(times: int, first: int, last: int, length: int) -> tuple[str, ...]:
    """From how often the page has a name of `length` words, and its first and last word."""
    size = min(length, 2)
    return (
        f"times{_scale(times)}",
        f"first{_scale(first)}/{size}",
        f"last{_scale(last)}/{size}",
        f"more{first > times}{last > times}/{size}",
        f"less{first != last}{min(first, last) > 1}",
        f"together{times > 1 and times >= min(first, last)}/{length}",
    )


@lru_cache(maxsize=4096)
def _echoes(share: int, most: int, titled: bool, lower: bool, mail: str, web: bool, size: int) -> tuple[str, ...]:
    return f"share{share}/{most}", f"titled{titled}/{size}", f"lower{lower}", f"mail:{mail}", f"web{web}"


class Page:
    """The counts that all of a page's mentions are measured against."""

    def __init__(self, document: Document, regions: list[Region], mailboxes: list[str], counts: Counter[str]) -> None:
        self.text, self.regions, self.mailboxes, self.counts = document.text, regions, mailboxes, counts
        self.region_starts = [region.start for region in regions]
        self.plain_words = Counter(self.text[:SAMPLE_CHARS].split())
        self.most = max(counts.values(), default=1)
        self.title = fold_name(document.title or "")
        self.web_names = " ".join(_WEB_NAME.findall(self.text)).lower()
        self.marks = [mark for mark in document.marks[:400] if mark.kind == "heading" and mark.level <= 2][:20]
        self.titles = [title for title in _TITLES if title in self.plain_words]
        self.spellings: dict[str, int] = {}
        self.befores: dict[int, _Side] = {}
        self.afters: dict[int, _Side] = {}
        lines = self.text.count("\n")
        self.layout = (
            "lines" if lines > 3 else "prose" if self.text[:400].count(". ") > 1 and len(regions) < 3 else "flat"
        )

    def features(self, mentions: list[Mention]) -> list[str]:
        """The features of the answer that the page names no owner."""
        found = ["none", f"none:{self.layout}", f"none:most{_scale(self.most)}", f"none:size{_scale(len(self.text))}"]
        found += [f"none:mail{_scale(len(self.mailboxes))}", f"none:names{_scale(len(mentions))}"]
        found += [f"none:{key}{_scale(sum(self.plain_words[w] for w in words))}" for key, words in _PRONOUNS.items()]
        return [*found, f"none:professors{_scale(self.plain_words['Professor'] + self.plain_words['Professor,'])}"]

    def _mail(self, names: list[str]) -> str:
        first, last = names[0], names[-1]
        for box in self.mailboxes[:4]:
            if len(names) > 1 and first in box and last in box:
                return "both"
            if last[:6] in box and (len(last) > 3 or first[0] + last in box):
                return "last"
            if len(first) > 3 and first in box:
                return "first"
            if len(names) > 1 and box[0] == first[0] and (last[:3] in box or (len(box) < 7 and last[0] in box[1:3])):
                return "initials"
        return "other" if self.mailboxes else "no"

    def _repeats(self, mention: Mention, names: list[str]) -> tuple[str, ...]:
        spelling = self.text[mention.start : mention.end]
        if spelling not in self.spellings:
            self.spellings[spelling] = self.text.count(spelling)
        times, size = self.spellings[spelling], min(len(names), 2)
        first, last = self.counts.get(names[0], 1), self.counts.get(names[-1], 1)
        written = spelling.rpartition(" ")[2]
        titled = last > 1 and any(f"{title} {written}" in self.text for title in self.titles)
        lower = not self.plain_words.keys().isdisjoint(names)
        web = len(names[-1]) > 2 and names[-1] in self.web_names
        echoes = _echoes(4 * last // self.most, min(self.most, 3), titled, lower, self._mail(names), web, size)
        return _frequency(times, first, last, len(names)) + echoes

    def mention_features(self, mention: Mention) -> list[str]:
        start, end, words, rank, form = mention
        text, inside = self.text, self.text[start:end]
        names = [word.folded for word in words if word.kind != "I"]
        size = min(len(names), 2)
        before = self.befores[start] = self.befores.get(start) or _before(text, start)
        after = self.afters[end] = self.afters.get(end) or _after(text, end)
        section = self.regions[bisect_right(self.region_starts, start) - 1].kind
        found = [
            *before.features,
            *after.features,
            *_company(before.cue, after.cue, before.telling, after.telling, min(rank, 6), size),
            *_position(_scale(start // 4), self.layout, section, size),
            *_looks(
                text[start - 1 : start].isalpha(),
                text[end : end + 1].isalpha(),
                "\n" in inside or "\t" in inside,
                inside.count(" ") + inside.count(".") < len(words) - 1,
                len({word.isupper() for word in inside.split() if len(word) > 2}),
            ),
            f"opens{start < 12}{rank == 0}{before.nearest_class != 'N'}/{size}",
            f"<>{before.nearest_class} {after.nearest_class}/{size}",
            *form,
            "".join(form),
            "shape:" + "".join([word.kind for word in words]),
            *self._repeats(mention, names),
            *traits_of(words[-1], "last" if len(words) > 1 else "only"),
        ]
        if len(words) > 1:
            found += traits_of(words[0], "first")
        for word in words[1:-1]:
            found += traits_of(word, "middle")
        if len(names) > 1:
            head, tail = words[0].usage, words[-1].usage
            found.append(f"pair{min(head.given, 2)}{min(head.family, 2)}{min(tail.given, 2)}{min(tail.family, 2)}")
        if self.title:
            found.append(f"title{sum(name in self.title for name in names) * 2 // len(names)}")
        found += [f"heading{mark.level}" for mark in self.marks if mark.start <= start < mark.end]
        return found
