"""An author list to its names. Whether a comma parts two people or one person's names is decided per list."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from extractor.values.phrases import CJK, any_of, set_of

_FOOTNOTE_MARKS = re.compile(
    r"[*∗＊⋆★☆†‡§¶#^+✉♯♠♣♦◊¹²³⁰-⁹\\\ufe0f\U0001f300-\U0001faff]|(?<![A-Z]-)(?<![A-Z]-\d)\d(?!nd|rd)"
)
_BRACKETED = re.compile(r"[(（\[][^()（）\[\]]{0,120}[)）\]]")
_NICKNAME = re.compile(r"(?<=[^\W\d_] )\([^\W\d_]{2,15}\)(?= (?!and\b)[^\W\d_a-z])")
_INITIALS = re.compile(r"(?:[^\W\d_](?:[hu]?\.[\s\-‐–]{0,2}|[\s\-‐–]{1,2}|$|(?=[A-ZÀ-ÞĆČĞİŁŚŞŠŹŻŽЁА-Я]))){1,5}")
# In "Berg, J. Okafor, M." the first initial belongs to the name before it.
_LOST_COMMA = re.compile(r", (?<=[a-z], )(?:[A-Z]\.\s?){1,3}(?=[A-Z][a-z]{1,20}, (?:[A-Z]\.\s?){1,3}(?:[,;&]|and|$))")
# Most lists are as plain as "Mira Okafor and J. R. Berg" or "Okafor, M., & Berg, J.", and need none of the rest.
_SMALL = "[a-zß-öø-ÿąćčęěğıłńňőřśşšźżž]"
_FULL = rf"[A-ZÀ-ÖØ-ÞČİŁŞŠ]{_SMALL}{{1,20}}+(?:(?:-[A-Z]?|[A-Z]){_SMALL}{{1,20}}+)?+"
_DOTTED = r"[A-Z]\.(?:[ -]?[A-Z]\.){0,2}+"
_PLAIN_NAME = (
    rf"{_FULL} (?:(?:{_DOTTED} |[A-Z] |{_FULL} (?!and ))?{_FULL}|[A-Z]{{1,3}}+)|(?:{_DOTTED} ?|[A-Z]{{1,3}} ){_FULL}"
)
_INVERTED_NAME = rf"{_FULL}, {_DOTTED}"
_PLAIN_SEPARATOR = re.compile(r" ?,(?: and | & | )| and | & ")
_PLAIN_LIST = re.compile(rf"(?:{_PLAIN_NAME})(?:(?:{_PLAIN_SEPARATOR.pattern})(?:{_PLAIN_NAME}))*+")
_EITHER_NAME = re.compile(rf"{_INVERTED_NAME}(?= ?[,;]| and | & |$)|{_DOTTED} {_FULL}")
_INVERTED_LIST = re.compile(rf"{_INVERTED_NAME}(?:(?:{_PLAIN_SEPARATOR.pattern}|; )(?:{_EITHER_NAME.pattern}))*+")
_MARKS_AFTER_NAME = re.compile(r"[*∗†‡#]{1,3}(?=,| and |$)")
_WORD = re.compile(r"[^\s.]+\.?")
# What may be one name: up to a mark or a line break, up to a wide space, or up to the stop after a word.
_RUNS = tuple(map(re.compile, (r"[^*\n\t]+", r"\S+(?: \S+)*", r"(?:[^.]|(?<![a-z]{2})\.)+")))
_WORD_BREAK = re.compile(r"[\s,.\-‐]")
_IN_CJK = re.compile(rf"[{CJK}]")
_CJK_NAME = re.compile(rf"[{CJK}]{{2,4}}")
_EDGES = " \t\n\r\xa0:：-–—\"“”'‘’`()（）[]{}<>。．/_"


class AuthorList(NamedTuple):
    names: list[str]
    truncated: bool


class _Piece(NamedTuple):
    """What stands between two separators."""

    start: int
    end: int
    words: list[str]
    full_words: int  # those that are no initials, particle or suffix
    after_comma: bool


class _Patterns(NamedTuple):
    lead: re.Pattern[str]
    omission: re.Pattern[str]
    separator: re.Pattern[str]
    honorific: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    dots = r"\.\s?\.\s?\.|…|⋯"
    counted = r"\b\d{1,4}\s(?:more|other|additional)(?:\s(?:co-?)?authors|s)?|외 ?\d{1,4} ?[인명]"
    # One-letter conjunctions count in lower case only: "E" and "Y" are initials.
    conjunction = rf"(?<![\-'’.]){any_of('and')}(?![.\-'’])|\bAND\b|\bAnd\b|\swith\s"
    return _Patterns(
        lead=re.compile(rf"^\W{{0,4}}{any_of('with', 'by')}(?:\s?[:：]|\s)", re.IGNORECASE),
        omission=re.compile(rf"{dots}|{counted}|{any_of('others')}\.?(?![{CJK}])"),
        separator=re.compile(rf"[,，;；、&＆·•|・ⓡ]|\s[/–-]\s(?=\S\S)|{conjunction}"),
        honorific=re.compile(rf"{any_of('honorifics')}\.?\s"),
    )


def split_authors(text: str) -> AuthorList:
    """The names in the page's order and spelling, without footnote marks, titles and notes in brackets."""
    patterns = _patterns()
    text = patterns.lead.sub("", text.strip())
    if plain := _plain_names(text):
        return AuthorList(plain, False)
    text, omissions = patterns.omission.subn(";", text)
    nicknames = {found.start() for found in _NICKNAME.finditer(text)} if "(" in text else set()
    text = _BRACKETED.sub(lambda found: found[0] if found.start() in nicknames else "*", text)
    text = patterns.honorific.sub("", _FOOTNOTE_MARKS.sub("*", text))
    text = _LOST_COMMA.sub(r"\g<0>;", text)
    names = (_tidy(text[start:end]) for start, end in _people(_pieces(text)))
    return AuthorList([name for name in names if _is_name(name)], omissions > 0)


@cache
def _words_that_need_care() -> frozenset[str]:
    listed = set_of("honorifics") | set_of("not_names") | set_of("suffixes") | {"and"}
    return frozenset(form for word in listed for form in (word.title(), word.upper()) if form not in ("JR", "SR", "MS"))


def _plain_names(text: str) -> list[str] | None:
    text = _MARKS_AFTER_NAME.sub("", " ".join(text.split()))
    if _PLAIN_LIST.fullmatch(text):
        names = _PLAIN_SEPARATOR.split(text)
    elif _INVERTED_LIST.fullmatch(text):
        names = _EITHER_NAME.findall(text)
    else:
        return None
    return names if _words_that_need_care().isdisjoint(text.replace(",", " ").split()) else None


@lru_cache(maxsize=4096)
def is_initials(text: str) -> bool:
    """Whether the text is initials alone: "J.", "J.-P.", "J. R. R." or "JA"."""
    if not text[:1].isupper() or len(text) > 16 or not _INITIALS.fullmatch(text):
        return False
    return not text.isalpha() or (text.isupper() and len(text) <= 3)


def is_group(name: str) -> bool:
    """Whether an author is a consortium or another body."""
    return not set_of("groups").isdisjoint(name.casefold().split())


def _pieces(text: str) -> list[_Piece]:
    pieces: list[_Piece] = []
    start, after_comma = 0, False
    for separator in [*_patterns().separator.finditer(text), None]:
        end = separator.start() if separator else len(text)
        found = [piece for piece in _unrun(text, start, end, after_comma) if piece.words]
        pieces += found
        if separator:
            start, after_comma = separator.end(), separator[0] in ",，" and (bool(found) or after_comma)
    return pieces


def _piece(text: str, start: int, end: int, after_comma: bool) -> _Piece:
    words = _WORD.findall(text[start:end].replace("*", " ").strip(_EDGES))
    return _Piece(start, end, words, sum(map(_is_full_word, words)), after_comma)


def _unrun(text: str, start: int, end: int, after_comma: bool) -> list[_Piece]:
    """Part names that have only a line break, a footnote mark or a space between them."""
    whole = _piece(text, start, end, after_comma)
    if len(whole.words) > 1 and not whole.words[0].isascii() and all(_CJK_NAME.fullmatch(word) for word in whole.words):
        if len(whole.words) == 2 and len(whole.words[0]) == 2 and whole.words[0] < "\uac00":
            return [whole]
        return [_piece(text, *found.span(), False) for found in _CJK_NAME.finditer(text, start, end)]
    if len(whole.words) < 4 or whole.full_words < 2 or is_group(" ".join(whole.words)):
        return [whole]
    for run in _RUNS:
        parts = [_piece(text, *found.span(), False) for found in run.finditer(text, start, end)]
        parts = [part for part in parts if part.words]
        if len(parts) > 1 and all(len(part.words) > 1 and part.full_words for part in parts):
            return parts
    return [whole]


@lru_cache(maxsize=8192)
def _is_full_word(word: str) -> bool:
    return not (is_initials(word.lstrip("-‐")) or word in set_of("particles") or _is_suffix(word))


def _is_particle(word: str) -> bool:
    return word.casefold() in set_of("particles")


def _is_suffix(word: str) -> bool:
    return word.casefold().rstrip(".") in set_of("suffixes")


def _only_initials(piece: _Piece) -> bool:
    return not piece.full_words and is_initials(piece.words[0])


def _is_bare(piece: _Piece) -> bool:
    """Whether the piece could be a family name that still lacks its given names."""
    return not any(is_initials(word) and not (word.isalpha() and len(word) > 1) for word in piece.words)


def _people(pieces: list[_Piece]) -> list[tuple[int, int]]:
    paired = _all_in_pairs(pieces)
    people: list[tuple[int, int]] = []
    waiting: _Piece | None = None
    for piece in pieces:
        if people and piece.after_comma and len(piece.words) == 1 and _is_suffix(piece.words[0]):
            people[-1] = (people[-1][0], piece.end)
        elif waiting and piece.after_comma and (paired or _completes(waiting, piece)):
            people[-1], waiting = (people[-1][0], piece.end), None
        else:
            people.append((piece.start, piece.end))
            waiting = piece
    return people


def _all_in_pairs(pieces: list[_Piece]) -> bool:
    """Whether the list is "Family, Given; Family, Given", with another separator between people."""
    commas = [piece.after_comma for piece in pieces]
    return (
        len(pieces) >= 4
        and commas == [False, True] * (len(pieces) // 2)
        and any(len(piece.words) == 1 for piece in pieces)
        and not any(_IN_CJK.match(piece.words[0]) for piece in pieces)
    )


def _completes(family: _Piece, given: _Piece) -> bool:
    if _IN_CJK.match(family.words[0]):
        return False
    if _only_initials(given):
        dotless = len(given.words) == 1 and given.words[0].isalpha() and len(given.words[0]) > 1
        # Among names written in full, "ABC" is someone's monogram, not their neighbour's initials.
        return (_is_bare(family) or len(family.words) == 1) and not (dotless and family.full_words > 1)
    if len(given.words) == 1 < len(family.words) and all(map(_is_particle, family.words[:-1])):
        return family.start == 0 and not is_initials(family.words[-1])  # "De Santo, Livia, Jon Berg"
    if not _is_bare(family) or family.full_words != 1 or any(map(is_initials, family.words)):
        return False
    if is_initials(given.words[0]):
        return family.start == 0 and given.full_words == 1 and not family.words[0].isupper()
    return given.full_words == 1 or (family.start == 0 and not is_group(" ".join(given.words)))


def _tidy(name: str) -> str:
    name = " ".join(name.replace("*", " ").split()).replace(" ,", ",").replace(",,", ",").replace(" .", ".")
    name = name.strip(_EDGES).lstrip(". ")
    if not name.endswith("."):
        return name
    bare = name.rstrip(_EDGES + ".")
    last = _WORD_BREAK.split(bare[-20:])[-1]
    keeps_its_stop = name[len(bare)] == "." and (len(last) == 1 or last.casefold() in set_of("suffixes"))
    return f"{bare}." if keeps_its_stop else bare


def _is_name(name: str) -> bool:
    words = name.casefold().split()
    if sum(map(str.isalpha, name)) < 2 or (name.islower() and len(words) != 2):
        return False
    if words[0].rstrip(".") in set_of("not_names") or name.casefold() in set_of("editors"):
        return False
    return len(words) <= 6 or sum(len(word) > 2 for word in words) <= 6 or is_group(name)
