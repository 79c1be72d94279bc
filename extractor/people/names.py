"""Whether the names of two pages' owners can be one person's."""

import re
from functools import lru_cache
from itertools import permutations

from extractor.values.folding import fold
from extractor.values.names import is_cjk_name, same_person, split_name
from extractor.values.short_names import short_forms

_WORD = re.compile(r"[^\W\d_]+")
_UMLAUT = re.compile("(?<=[aou])e")
_MOST_WORDS = 6


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """The given names and then the family's, folded."""
    given, family = split_name(name)
    return tuple(_WORD.findall(fold(f"{given or ''} {family or ''}").replace("'", "").replace("’", "")))


@lru_cache(maxsize=8192)
def name_keys(name: str) -> frozenset[str]:
    """What two spellings must share to be worth comparing: a word, alone or with the initial of another."""
    if is_cjk_name(name):
        return frozenset({"".join(sorted(name.replace(" ", "")))})
    words = [_UMLAUT.sub("", word) for word in name_words(name)[:_MOST_WORDS]]
    keys = {f"{a} {b[0]}" for a, b in permutations(words, 2) if len(a) > 1}
    keys |= {f"{words[-1]} {short[0]}" for first in name_words(name)[:1] for short in short_forms(first)}
    return frozenset(keys or words)


@lru_cache(maxsize=8192)
def names_agree(one: str, other: str) -> bool:
    """Also true where one page has a short first name, or leaves out a first given name or a second family name."""
    if same_person(one, other) or _is_short_for(one, other) or _is_short_for(other, one):
        return True
    short, long = sorted((name_words(one), name_words(other)), key=len)
    if len(short) < 2 or len(long) != len(short) + 1 or min(map(len, short)) < 2:
        return False
    return short in (long[1:], long[:-1])


def _is_short_for(short: str, long: str) -> bool:
    ours, theirs = name_words(short), name_words(long)
    if len(ours) < 2 or not theirs or ours[0] not in short_forms(theirs[0]):
        return False
    return same_person(" ".join((theirs[0], *ours[1:])).title(), long)


def script_of(name: str) -> str:
    if is_cjk_name(name):
        return "ideographic"
    return "latin" if fold(name)[:1].isascii() else "other"


def spells_name(text: str, name: str) -> bool:
    """Whether an address, or a part of one, holds a word of the name."""
    letters = fold(text)
    return any(len(word) > 2 and word in letters for word in name_words(name))
