"""The wording of headings: which kind of section a few words announce."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from extractor import wordlists
from extractor.records import SectionKind
from extractor.values.folding import fold

MAX_HEADING_CHARS = 70
MAX_HEADING_WORDS = 8

_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{_CJK}]+|[^\W\d_{_CJK}]+|[&/,+、・]")
_ASCII_WORD = re.compile("[a-z]+|[&/,+]")
_ASIDE = re.compile(r"[(\[（【][^()\[\]（）【】]*[)\]）】]|\bmore\s*»")
_OPENS_ASIDE = re.compile("[（【»]")
_NUMBERING = re.compile(r"^\W*(?:[IVX]{1,4}|[A-H]|[一二三四五六七八九十])[.)、]\s*")
_UNLISTED = (SectionKind.HEADER, SectionKind.MENU, SectionKind.FOOTER)


class Wording(NamedTuple):
    """`weak` wording is also used for labels inside an entry; `size` counts its words."""

    kind: SectionKind
    weak: bool
    size: int


class Vocabulary(NamedTuple):
    kinds: dict[str, SectionKind]
    weak: frozenset[str]
    subheadings: frozenset[str]
    menu: frozenset[str]
    modifiers: frozenset[str]
    conjunctions: frozenset[str]
    first_words: frozenset[str]
    all_words: frozenset[str]
    unspaced: dict[str, list[str]]  # by their first two characters, the longest first


def _key(text: str) -> str:
    return "".join((_ASCII_WORD if text.isascii() else _WORD).findall(fold(text)))


@cache
def vocabulary() -> Vocabulary:
    def keys(name: str) -> frozenset[str]:
        return frozenset(map(_key, wordlists.words("headings", name)))

    phrases = {p: kind for kind in SectionKind if kind not in _UNLISTED for p in wordlists.words("headings", kind)}
    split = [_WORD.findall(fold(phrase)) for phrase in [*phrases, *wordlists.words("headings", "menu")]]
    modifiers, conjunctions = keys("modifiers"), keys("conjunctions") | set("&/,+、・")
    all_words = modifiers | conjunctions | {word for phrase in split for word in phrase}
    unspaced: dict[str, list[str]] = {}
    for word in sorted((word for word in all_words if word >= "\u3040"), key=lambda word: (-len(word), word)):
        unspaced.setdefault(word[:2], []).append(word)
    return Vocabulary(
        kinds={_key(phrase): kind for phrase, kind in phrases.items()},
        weak=keys("weak"),
        subheadings=keys("subheadings"),
        menu=keys("menu"),
        modifiers=modifiers,
        conjunctions=conjunctions,
        first_words=modifiers | {phrase[0] for phrase in split},
        all_words=all_words,
        unspaced=unspaced,
    )


def _words(text: str) -> list[str]:
    if "(" in text or "[" in text or (not text.isascii() and _OPENS_ASIDE.search(text)):
        text = _ASIDE.sub(" ", text)
    if numbering := _NUMBERING.match(text):
        text = text[numbering.end() :]
    text = fold(text.lstrip("• "))
    if text.isascii():
        return _ASCII_WORD.findall(text)
    return [part for word in _WORD.findall(text) for part in (_unspaced_words(word) if word >= "\u3040" else [word])]


def _unspaced_words(run: str) -> Iterator[str]:
    """The longest known word at each place, or else one character."""
    longer, place = vocabulary().unspaced, 0
    while place < len(run):
        word = run[place]
        for known in longer.get(run[place : place + 2], ()):
            if run.startswith(known, place):
                word = known
                break
        yield word
        place += len(word)


def _phrase_kind(words: list[str]) -> SectionKind | None:
    """The kind of the longest known phrase that has only modifiers around it; the last such, as English has it."""
    known = vocabulary()
    plain = [i for i, word in enumerate(words) if word not in known.modifiers]
    first, last = (plain[0], plain[-1] + 1) if plain else (len(words), 0)
    found = None
    for size in range(len(words), max(last - first, 1) - 1, -1):
        for start in range(min(first, len(words) - size), max(last - size, 0) - 1, -1):
            key = "".join(words[start : start + size])
            if key in known.kinds:
                if plain or size == len(words) or (key not in known.weak and key != "research"):
                    return known.kinds[key]
                found = found or (known.kinds[key] if start + size == len(words) else None)
    return found


def _joined_kind(words: list[str]) -> SectionKind | None:
    """The kind of "A and B", which is A's unless B says more."""
    known = vocabulary()
    parts: list[list[str]] = [[]]
    for word in words:
        if word in known.conjunctions:
            parts.append([])
        else:
            parts[-1].append(word)
    if not parts[0] or not parts[-1]:
        return None
    kinds = []
    for part in filter(None, parts):
        if kind := _phrase_kind(part):
            kinds.append(kind)
        elif "".join(part) not in known.subheadings and not known.modifiers.issuperset(part):
            return None
    if SectionKind.AWARDS in kinds and kinds[0] in (SectionKind.FUNDING, SectionKind.OTHER, SectionKind.MEMBERSHIPS):
        return SectionKind.AWARDS
    if SectionKind.PUBLICATIONS in kinds:
        return SectionKind.PUBLICATIONS
    return next((kind for kind in kinds if kind is not SectionKind.INTERESTS), kinds[0] if kinds else None)


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Wording | None:
    """What a text announces, if all of it is the wording of a heading."""
    known = vocabulary()
    words = _words(text)
    # Small capitals come out of a PDF as "E DUCATION", so spaces do not count.
    key = "".join(words)
    if key in known.kinds:
        return Wording(known.kinds[key], key in known.weak, len(words))
    if not words or len(words) > MAX_HEADING_WORDS:
        return None
    is_joined = "&" in words or "and" in words
    may_open = words[0] in known.all_words or words[0] in known.subheadings or len(words[0]) == 1
    kind = _joined_kind(words) if may_open and (is_joined or known.all_words.issuperset(words)) else None
    if kind is None and not key.isascii():
        # A heading in two languages: "教学工作 Teaching".
        latin, cjk = [w for w in words if w < "\u3040"], [w for w in words if w >= "\u3040"]
        if latin and cjk and (other := _joined_kind(latin)):
            kind = _joined_kind(cjk) or (other if len("".join(cjk)) <= 6 else None)
    return Wording(kind, False, len(words)) if kind else None


def guess_heading(text: str) -> SectionKind | None:
    """The kind of a text that is known to be a heading, from any telling word in it."""
    known = vocabulary()
    words = _words(text)
    if len(words) > MAX_HEADING_WORDS:
        return None
    telling = [word for word in words if word in known.kinds and word not in known.weak]
    kinds = [known.kinds[word] for word in telling if word not in ("research", "about", "education", "service")]
    return kinds[0] if kinds else None


def is_subheading(text: str) -> bool:
    """Whether a text only divides a section: "Journals", "Current", "2019"."""
    known = vocabulary()
    words = [word for word in _words(text) if word not in known.conjunctions]
    return "".join(words) in known.subheadings or all(w in known.modifiers or w in known.subheadings for w in words)


@lru_cache(maxsize=4096)
def is_menu_word(text: str) -> bool:
    return _key(text) in vocabulary().menu
