"""Headings and menus inside a line, as a scraper leaves them when it drops the line breaks."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from extractor import wordlists
from extractor.records import SectionKind
from extractor.segment.headings import MAX_HEADING_WORDS, Wording, is_menu_word, read_heading, vocabulary
from extractor.values.folding import fold

MIN_MENU_ITEMS = 3
MAX_MENU_GAP = 32

_LOWER = "a-zß-ÿąćęłńśźżğışа-яё"
_UPPER = "A-ZÀ-ÞĄĆĘŁŃŚŹŻĞİŞА-ЯЁ"
_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Words may be glued together: "SystemsEducation2007".
_AFTER_CAPITAL = rf"(?:[{_LOWER}]+|[{_UPPER}]+(?![{_LOWER}]))"
_CAPITALISED = rf"[{_UPPER}]{_AFTER_CAPITAL}"
_AFTER_IDEOGRAPH = rf"(?<![^\s。].)[{_CJK}]{{1,9}}(?=[\s:：])"
# A pattern that opens with one class is searched for many times faster than one that opens with a choice.
_START = re.compile(rf"[{_UPPER}{_CJK}](?:(?<=[{_UPPER}]){_AFTER_CAPITAL}|(?<![{_UPPER}]){_AFTER_IDEOGRAPH})")
_NEXT_WORD = re.compile(rf"(?: ?[&/] ?|, |[ '’-])({_CAPITALISED}|[{_LOWER}]+)")
_WORD_BEFORE = re.compile(r"(?<![^\W\d_])([^\W\d_]++) ?$")
_AFTER = re.compile(r"\s*(?:\([^()]{0,60}\)\s*)?([:：]?)\s*([^\W\d_]+|.?)")
_DEGREE = re.compile(r"Ph\.? ?D|\b[BM]\.? ?(?:S|A|E|Sc|Eng|Tech)\b|Doctor|Master|Bachelor|Diplom")
_DATED = re.compile(r"\W{0,3}(?:(?:19|20)\d\d|Fall|Spring|Winter|[A-Z]{2,4} ?\d{3})")
_CONTENT = re.compile(r"\d|\.\s|[:@,]")
_EVERYDAY_KINDS = (SectionKind.PEOPLE, SectionKind.OTHER, SectionKind.PROJECTS, SectionKind.SERVICE)
_EVERYDAY_WORDS = ("research", "education", "teaching", "experience", "career", "about", "profile", "papers", "books")


class Heading(NamedTuple):
    """A heading from `start` to `body`, or a whole menu. `end` is set where its section cannot reach further."""

    kind: SectionKind
    start: int
    body: int
    level: int = 0
    end: int | None = None


class _Phrase(NamedTuple):
    kind: SectionKind
    start: int
    end: int
    weak: bool
    size: int


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(wordlists.words("headings", key))


def _holds_together(words: list[str]) -> bool:
    """Whether words can be one heading, and not the end of a name or two items of a menu."""
    known = vocabulary()
    if len(words) == 1 or "".join(words) in known.kinds:
        return True
    if words[-1] in _listed("joiners"):
        return False
    if words[0] in _listed("name_endings") and "service" not in words[-1]:
        return False
    if words[-1] not in known.kinds and words[-1] in known.modifiers:
        return words[-1] in _listed("endings")
    return not any(
        word in known.kinds and word not in known.modifiers and following not in known.conjunctions and word[-1] != ","
        for word, following in pairwise(words)
    ) and (words[-1] not in ("teaching", "research") or words[-2] in _listed("before_activity"))


@lru_cache(maxsize=4096)
def _read_phrase(phrase: str) -> Wording | None:
    if not _holds_together(fold(phrase).split()):
        return None
    return read_heading(phrase) or (Wording(SectionKind.MENU, True, 1) if is_menu_word(phrase) else None)


@lru_cache(maxsize=20_000)
def _may_open(word: str) -> bool:
    return word >= "\u3040" or fold(word) in vocabulary().first_words


def _phrases(text: str, start: int, end: int) -> Iterator[_Phrase]:
    """Each longest run of words that starts with a capital and could be a heading or a menu item."""
    known = vocabulary()
    position = start
    for first in _START.finditer(text, start, end):
        if not _may_open(first[0]) or first.start() < position:
            continue
        ends = [first.end()]
        while len(ends) < MAX_HEADING_WORDS and (following := _NEXT_WORD.match(text, ends[-1], end)):
            if fold(following[1]) not in known.all_words:
                break
            ends.append(following.end())
        for stop in reversed(ends):
            if wording := _read_phrase(text[first.start() : stop]):
                yield _Phrase(wording.kind, first.start(), stop, wording.weak, wording.size)
                position = stop
                break


def _is_heading(text: str, phrase: _Phrase) -> bool:
    """Whether the words around a phrase let it be a heading, and not part of a sentence or a name."""
    after = _AFTER.match(text, phrase.end)
    if phrase.kind is SectionKind.MENU or after is None:
        return False
    wording = text[phrase.start : phrase.end]
    before = text[max(0, phrase.start - 24) : phrase.start]
    word_before = found[1] if (found := _WORD_BEFORE.search(before)) else ""
    colon, word_after = after.groups()
    if word_before in _listed("joiners") or before.rstrip().endswith((",", "&", "(", "/", "“")):
        return False
    if phrase.kind is not SectionKind.PUBLICATIONS and fold(wording.rpartition(" ")[2]) in _listed("topics"):
        return bool(colon) and phrase.kind is SectionKind.EDUCATION
    if colon:
        return not phrase.weak
    if word_after in (",", ".", ")", ";", "&", "/", "'", "’") or (
        phrase.size < 3 and word_after.lower() in _listed("compounds")
    ):
        return False
    if word_after.islower() and phrase.kind is not SectionKind.CONTACT:
        titled = phrase.size > 1 and wording.rpartition(" ")[2][0].isupper()
        return titled and word_after not in _listed("joiners") and word_after not in ("include", "are", "is")
    if wording.isupper():
        return not word_before.isupper() or not phrase.weak
    if phrase.weak:
        return False
    if phrase.kind is SectionKind.EDUCATION and _DEGREE.search(text, phrase.end, phrase.end + 70):
        return True
    everyday = phrase.kind in _EVERYDAY_KINDS or wording.lower() in _EVERYDAY_WORDS
    if phrase.size == 1 and everyday:
        glued = text[phrase.end : phrase.end + 1].isalnum()
        return (
            glued or not word_before[:1].isupper() or (wording == "Teaching" and bool(_DATED.match(text, phrase.end)))
        )
    return True


def _runs(text: str, phrases: Iterator[_Phrase]) -> Iterator[list[_Phrase]]:
    """Phrases with next to nothing between them."""
    run: list[_Phrase] = []
    for phrase in phrases:
        if run and (phrase.start - run[-1].end > MAX_MENU_GAP or _CONTENT.search(text, run[-1].end, phrase.start)):
            yield run
            run = []
        run.append(phrase)
    if run:
        yield run


def _menu_items(text: str, run: list[_Phrase]) -> list[_Phrase]:
    """The part of a run that is a menu, if any is."""
    touching = [index for index, (a, b) in enumerate(pairwise(run)) if b.start - a.end <= 3]
    if not touching:
        return []
    kinds = [phrase.kind for phrase in run]
    if len(set(kinds)) < MIN_MENU_ITEMS or len(touching) < 1 + (len(run) == MIN_MENU_ITEMS):
        return []
    items = run[: touching[-1] + 2]
    # The page's first heading may follow its menu at once.
    last = items[-1]
    opens = last.kind in kinds[: len(items) - 1] or last.kind in (SectionKind.BIOGRAPHY, SectionKind.EDUCATION)
    return items[:-1] if opens and _is_heading(text, last) else items


def find_inline_headings(text: str) -> Iterator[Heading]:
    for run in _runs(text, _phrases(text, 0, len(text))):
        if menu := _menu_items(text, run):
            yield Heading(SectionKind.MENU, menu[0].start, menu[0].start, end=menu[-1].end)
        for phrase in run[len(menu) :]:
            if _is_heading(text, phrase):
                colon = text[phrase.end : phrase.end + 2].replace("：", ":").find(":")
                yield Heading(phrase.kind, phrase.start, phrase.end + colon + 1)
