"""What the owner model sees of each mention of a name, and of the page as a whole."""

import re
from bisect import bisect_right
from collections import Counter
from functools import lru_cache

from extractor.document import Document, Region
from extractor.fields.person_mentions import Mention, cues
from extractor.fields.person_words import Word, read_word, traits_of, usage_of
from extractor.values.names import fold_name

SAMPLE_CHARS = 5000

_PIECE = re.compile(r"\n|[^\W\d_]+|\d+|[^\w\s]")
_WEB_NAME = re.compile(r"~\w+|github\.(?:com/[\w-]+|io)|linkedin\.com/in/[\w-]+")
_NAMED_THING = re.compile(
    r"(?:,? [JS]r\.)? (?:Building|Hall|Chair|Award|Prize|Institute|Center|Hospital|Library|Ave|St)\b"
)
_SOMEONE_ELSE = re.compile(r"[Aa]dvis[eo]|upervis|[Mm]entor|\b(?:with|under|led by|hosted by)\b")
_PRONOUNS = {
    "i": ("I", "my", "My", "I'm"),
    "we": ("We", "we", "our", "Our"),
    "he": ("He", "She", "his", "her", "His", "Her"),
}
_TITLES = ("Dr.", "Prof.", "Professor", "Dr", "Prof")


def _scale(count: int) -> int:
    return count.bit_length()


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


@lru_cache(maxsize=20_000)
def _placed(place: str, word: Word) -> tuple[str, ...]:
    return tuple(f"{place}:{trait}" for trait in traits_of(word))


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

    def _repeats(self, mention: Mention, names: list[str]) -> list[str]:
        spelling = self.text[mention.start : mention.end]
        if spelling not in self.spellings:
            self.spellings[spelling] = self.text.count(spelling)
        times, size = self.spellings[spelling], min(len(names), 2)
        first, last = self.counts.get(names[0], 1), self.counts.get(names[-1], 1)
        written = spelling.rpartition(" ")[2]
        titled = last > 1 and any(f"{title} {written}" in self.text for title in self.titles)
        return [
            f"times{_scale(times)}",
            f"first{_scale(first)}/{size}",
            f"last{_scale(last)}/{size}",
            f"share{4 * last // self.most}/{min(self.most, 3)}",
            f"more{first > times}{last > times}/{size}",
            f"less{min(first, last) < max(first, last)}{min(first, last) > 1}",
            f"titled{titled}/{size}",
            f"lower{any(name in self.plain_words for name in names)}",
            f"mail:{self._mail(names)}",
            f"together{times > 1 and times >= min(first, last)}/{len(names)}",
            f"web{len(names[-1]) > 2 and names[-1] in self.web_names}",
        ]

    def mention_features(self, mention: Mention) -> list[str]:
        text, start, end, words = self.text, mention.start, mention.end, mention.words
        names = [word.folded for word in words if word.kind != "I"]
        shape = "".join(word.kind for word in words)
        size = min(len(names), 2)
        before = [("^", "^")] * 3 + [_context(piece) for piece in _PIECE.findall(text, max(0, start - 30), start)[-3:]]
        after = [_context(piece) for piece in _PIECE.findall(text, end, end + 36)[:4]] + [("$", "$")] * 4
        inside = text[start:end]
        opening, closing = cues(text, start, end)
        found = [
            f"eponym{bool(_NAMED_THING.match(text, end))}{mention.rank == 0}",
            f"mentor{bool(_SOMEONE_ELSE.search(text, max(0, start - 45), start))}",
            f"cue<{opening}/{size}",
            f"cue>{closing}/{size}",
            f"cues:{opening} {closing} {min(mention.rank, 2)}",
            f"opens{start < 12}{mention.rank == 0}{before[-1][1] != 'N'}/{size}",
            *mention.form,
            "".join(mention.form),
            f"shape:{shape}",
            f"layout:{self.layout}",
            f"rank{min(mention.rank, 6)}/{size}",
            f"at{_scale(start // 4)}",
            f"at{_scale(start // 4) // 2}:{self.layout}/{size}",
            f"in:{self.regions[bisect_right(self.region_starts, start) - 1].kind}",
            f"<{before[-1][0]}",
            f"<<{before[-2][0]} {before[-1][0]}",
            f"<2{before[-2][0]}",
            f"<3{before[-3][0]}",
            f">{after[0][0]}",
            f">>{after[0][0]} {after[1][0]}",
            f">2{after[1][0]}",
            *(f">n{piece}" for piece, _ in after[:4]),
            f"<>{before[-1][1]} {after[0][1]}/{size}",
            f"<c{before[-2][1]} {before[-1][1]}",
            f">c{after[0][1]} {after[1][1]}",
            f"glued{text[start - 1 : start].isalpha()}{text[end : end + 1].isalpha()}",
            f"gaps{chr(10) in inside or chr(9) in inside}{inside.count(' ') + inside.count('.') < len(words) - 1}",
            f"case{len({word.isupper() for word in inside.split() if len(word) > 2})}",
            *self._repeats(mention, names),
            *_placed("last" if len(words) > 1 else "only", words[-1]),
        ]
        if len(words) > 1:
            found += _placed("first", words[0])
        for word in words[1:-1]:
            found += _placed("middle", word)
        if len(names) > 1:
            head, tail = words[0].usage, words[-1].usage
            found.append(f"pair{min(head.given, 2)}{min(head.family, 2)}{min(tail.given, 2)}{min(tail.family, 2)}")
        if self.title:
            found.append(f"title{sum(name in self.title for name in names) * 2 // len(names)}")
        found += [f"heading{mark.level}" for mark in self.marks if mark.start <= start < mark.end]
        return found
