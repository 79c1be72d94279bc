"""Whether two wordings name the same organization, role or subject."""

import re
from functools import cache, lru_cache

import regex

from extractor import wordlists
from extractor.values.folding import fold

_WORD = regex.compile(r"\p{Han}|[[\p{L}\p{M}\p{N}]--\p{Han}]+", regex.V1)
_ASCII_WORD = re.compile("[a-z0-9]+")
_DOT_OF_INITIAL = regex.compile(r"(?<=\b\p{L})\.")


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(wordlists.words("career", key))


@lru_cache(maxsize=4096)
def key_words(text: str) -> tuple[str, ...]:
    """The words that carry meaning, without case or accents."""
    bare, fillers = fold(text), _listed("fillers")
    if "." in bare:
        bare = _DOT_OF_INITIAL.sub("", bare)
    return tuple([word for word in (_ASCII_WORD if bare.isascii() else _WORD).findall(bare) if word not in fillers])


@lru_cache(maxsize=4096)
def _first_letters(text: str) -> frozenset[str]:
    return frozenset([word[0] for word in key_words(text)])


def _shortens(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Whether each word is the other's, its beginning, or the initials of several: "UC Berkeley", "Univ. Leeds"."""
    place = 0
    for word in short:
        if place < len(long) and long[place].startswith(word):
            place += 1
        elif word == "".join(other[0] for other in long[place : place + len(word)]):
            place += len(word)
        else:
            return False
    return place == len(long)


def _is_acronym(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Whether one word is made of the beginnings of all the other's, as "UMass" and "Caltech" are."""
    if len(short) != 1 or len(long) < 2 or len(short[0]) > 10:
        return False
    rests = {short[0]}
    for word in long:
        if not rests:
            break
        rests = {
            rest[size:]
            for rest in rests
            for size in range(len(rest) + 1)
            if word.startswith(rest[:size]) and (size or word in _listed("generic"))
        }
    return "" in rests


@lru_cache(maxsize=4096)
def same_wording(one: str, other: str) -> bool:
    """The same words, some perhaps abbreviated or joined."""
    first, second = key_words(one), key_words(other)
    return "".join(first) == "".join(second) or _shortens(first, second) or _shortens(second, first)


@lru_cache(maxsize=4096)
def same_organization(one: str, other: str) -> bool:
    """Also true of "Leeds" and "Leeds University", but not of "Ohio University" and "Ohio State University"."""
    if _first_letters(one).isdisjoint(_first_letters(other)):
        return False
    short, long = key_words(one), key_words(other)
    if len(short) > len(long):
        short, long = long, short
    if same_wording(one, other) or _is_acronym(short, long):
        return True
    own = [word for word in short if word not in _listed("generic")]
    if not own:
        return False
    if len(own) == len(short):
        rest = tuple(word for word in long if word not in _listed("generic"))
        return rest == short or long[: len(short)] == short
    return long[: len(short)] == short


def is_generic(name: str) -> bool:
    """Whether a name says only what sort of body it is: "the University"."""
    return all(word in _listed("generic") for word in key_words(name))


def includes(long: str, short: str) -> bool:
    return set(key_words(short)) <= set(key_words(long))
