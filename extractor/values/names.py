"""People's names: their parts, and whether two spellings can be one person."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from extractor import wordlists
from extractor.values.folding import fold

_IDEOGRAPHIC = "々\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_CJK_NAME = re.compile(rf"[{_IDEOGRAPHIC}]+(?:\s+[{_IDEOGRAPHIC}]+)*")
_NICKNAME = re.compile(r"[(（「]([^()（）「」]*)[)）」]|[\"“]([^\"“”]*)[\"”]")
_FOOTNOTE_MARKS = re.compile(r"[*∗†‡§#✉\d¹²³]+")
_GLUED_INITIAL = re.compile(r"(?<=\.)(?=[^\W\d_]{2})")
_LETTERS = re.compile(r"[^\W\d_]+")
_APOSTROPHES = re.compile("['’`´]")
_SYLLABLE = r"(?:[zcs]h|[b-df-hj-np-tw-z])(?:i?ao|[iu]?ang?|i?ong|[ei]ng?|u?ai|ei|ou|i[aeu]|u[aeino]|[aeiou])"
_TWO_SYLLABLES = re.compile(rf"{_SYLLABLE}-?{_SYLLABLE}")
_KOREAN_SYLLABLE = r"(?:[cs]h|[b-dghj-nprst])?[wy]?(?:[ae]e|e[ou]|o[ou]|ui|[aeiou])(?:ng|[klmn])?"
_KOREAN_GIVEN = re.compile(rf"{_KOREAN_SYLLABLE}-{_KOREAN_SYLLABLE}")
_FULL = r"[A-Z][a-zß-öø-ÿ]{1,20}+(?:(?:-[A-Z]?|[A-Z])[a-zß-öø-ÿ]{1,20}+)?+"
_DOTTED = r"[A-Z]\.(?:[ -]?[A-Z]\.){0,2}+"
# The four shapes of nearly all names: "Mira Okafor", "Mira T. Okafor", "M. Okafor" and "Okafor, M.".
_PLAIN_NAME = re.compile(rf"({_FULL})(?: ({_FULL})|( {_DOTTED}) ({_FULL})|, ({_DOTTED}))|({_DOTTED}) ({_FULL})")
_UMLAUT = re.compile("(?<=[aou])e")


class _Parts(NamedTuple):
    """A name's words, folded; an initial is a word of one letter."""

    given: tuple[str, ...]
    family: tuple[str, ...]
    nickname: tuple[str, ...]
    either_order: bool


@cache
def name_words(key: str) -> frozenset[str]:
    return frozenset(wordlists.words("names", key))


def fold_name(text: str) -> str:
    """Lower case without accents or apostrophes."""
    if text.isascii() and text.isalpha():
        return text.lower()
    return fold(_APOSTROPHES.sub("", text))


def is_cjk_name(name: str) -> bool:
    return _CJK_NAME.fullmatch(name) is not None


def _bare(word: str) -> str:
    return word.replace(".", "").strip(",").lower()


def _is_title(word: str) -> bool:
    parts = _LETTERS.findall(word)
    return bool(parts) and all(part.lower() in name_words("titles") for part in parts) and word not in ("MS", "MR")


def _is_suffix(word: str) -> bool:
    """Whether a word is "Jr." or "III", and not the initials "J.R."."""
    return _bare(word) in name_words("suffixes") and word not in ("JR", "SR") and "." not in word[:-1]


def strip_titles(name: str) -> str:
    """A name without "Prof. Dr." before it and ", PhD" after it."""
    words = name.split()
    while len(words) > 1 and _is_title(words[0]) and (words[0].endswith(".") or len(words[0]) > 4 or len(words) > 2):
        if not words[0].endswith(".") and _bare(words[0]) in ("nat", "phil", "pol", "ing", "pd", "pr"):
            break
        del words[0]
    while len(words) > 1 and words[-1] >= "\u3040" and words[-1] in name_words("titles"):
        del words[-1]
    # "Smith MD" and "Smith, M.D." are initials.
    while len(words) > 1 and _bare(words[-1]) in name_words("credentials"):
        if not words[-1].startswith("Ph") and (len(words) == 2 or not words[-2].endswith(",")):
            break
        del words[-1]
    return " ".join(words).strip(" ,")


@lru_cache(maxsize=4096)
def _is_initials(word: str, in_capitals: bool = False) -> bool:
    """Whether a word is "J.", "J.-P.", "Th." or, unless the whole name is in capitals, "JA"."""
    parts = _LETTERS.findall(word)
    if not parts or not word[0].isupper():
        return False
    if all(len(part) == 1 for part in parts) or (word.endswith(".") and len(word) == 3 and word != "St."):
        return True
    letters = "".join(parts)
    if not letters.isupper() or len(letters) > 3:
        return False
    return not in_capitals or (not set(letters) & set("AEIOUY") and letters != "NG")


def _split_cjk(name: str) -> tuple[str | None, str | None]:
    parts = name.replace("・", " ").split()
    if "・" in name:
        return " ".join(parts[:-1]) or None, parts[-1] if parts else None
    if len(parts) == 2:
        return parts[1], parts[0]
    name = "".join(parts)
    size = next((n for n in (3, 2) if name[:n] in name_words("long_families") and len(name) > n), 0)
    if not size:
        is_chinese = len(name) == 3 and name[0] in name_words("families")
        size = 1 if len(name) <= 2 or is_chinese or name[0] >= "\uac00" else 2
    return name[size:] or None, name[:size]


def _family_start(words: list[str]) -> int:
    """Where the family name starts in "Given Family": at its first particle."""
    start = len(words) - 1
    for index in range(len(words) - 2, -1, -1):
        word = words[index]
        if word.lower() in name_words("particles"):
            if word.islower() or (index and index == start - 1 and word.lower() not in ("ben", "bin", "al", "lo")):
                start = index
        elif word == "y" and index > 1:
            start = index - 1
    return start


@cache
def _endings(key: str) -> tuple[str, ...]:
    return tuple(name_words(key))


def _is_patronymic(word: str) -> bool:
    return word.lower().endswith(_endings("patronymic_endings"))


def _is_slavic_family(word: str) -> bool:
    word = word.lower()
    return len(word) > 4 and word.endswith(_endings("family_endings")) and word not in name_words("given_like_families")


def _has_family_first(words: list[str]) -> bool:
    """Whether full words are a name in the order of China, of Korea or of a Russian form."""
    if len(words) == 3:
        # "Ветрова Анна Сергеевна". In Latin letters, a last word in -ovich is as often a family name.
        is_sure = not words[2].isascii() or words[2].lower().endswith("na") or _is_slavic_family(words[0])
        return _is_patronymic(words[2]) and not _is_patronymic(words[1]) and is_sure
    first, second = words[0].lower(), words[1].lower()
    if first in name_words("korean_families") and _KOREAN_GIVEN.fullmatch(second):
        return True
    if first in (known := name_words("families_first")):
        return second not in known and bool(_TWO_SYLLABLES.fullmatch(second))
    return _is_slavic_family(first) and not _is_slavic_family(second) and not _is_patronymic(second)


def _split_words(words: list[str]) -> tuple[list[str], list[str]]:
    in_capitals = all(word.isupper() for word in words)
    initials = [_is_initials(word, in_capitals) for word in words]
    if len(words) == 1:
        return [], words
    if len(words) <= 3 and not any(initials) and _has_family_first(words):
        return words[1:], words[:1]
    if len(words) == 2 and all(initials) and not words[0].endswith(".") and len(words[0]) > len(words[1]):
        return words[1:], words[:1]
    # "Wei LI" has the shape of "Smith JA"; a short, common family name in capitals decides it.
    shouted = [
        word.isupper() and not in_capitals and (not initial or word.lower() in name_words("short_families"))
        for word, initial in zip(words, initials, strict=True)
    ]
    if any(shouted) and not all(shouted):
        pairs = [
            (w, loud or (w.islower() and w in name_words("particles"))) for w, loud in zip(words, shouted, strict=True)
        ]
        return [word for word, loud in pairs if not loud], [word for word, loud in pairs if loud]
    if initials[-1] and not initials[0]:
        start = len(words) - initials[::-1].index(False)
        return words[start:], words[:start]
    start = _family_start(words)
    if initials[0] and not all(initials) and len(words) - initials.index(False) > 2:
        start = min(start, initials.index(False) + 1)
    return words[:start], words[start:]


@cache
def _words_that_need_care() -> frozenset[str]:
    return frozenset(word.title() for key in ("titles", "suffixes", "credentials") for word in name_words(key))


def _split_plain(name: str) -> tuple[str, str] | None:
    plain = _PLAIN_NAME.fullmatch(name)
    if not plain or not _words_that_need_care().isdisjoint(parts := plain.groups()):
        return None
    first, second, middle, third, initials_after, initials_before, family = parts
    if second:
        return (second, first) if _has_family_first([first, second]) else (first, second)
    if middle:
        return first + middle, third
    return (initials_after, first) if first else (initials_before, family)


@lru_cache(maxsize=8192)
def split_name(name: str) -> tuple[str | None, str | None]:
    """The given and the family name, as spelled. Titles, nicknames and suffixes such as "Jr." are in neither."""
    if plain := _split_plain(name):
        return plain
    name = strip_titles(_FOOTNOTE_MARKS.sub("", _NICKNAME.sub(" ", name)).replace("，", ","))
    if not _LETTERS.search(name):
        return None, None
    if is_cjk_name(name):
        return _split_cjk(name)
    name = _CJK_NAME.sub(" ", name) if _LETTERS.search(_CJK_NAME.sub("", name)) else name
    groups = [_GLUED_INITIAL.sub(" ", group).split() for group in name.split(",")]
    if sum(map(len, groups)) > 2 or (groups[-1] and _bare(groups[-1][-1]) in ("jr", "sr")):
        groups = [[word for word in group if not _is_suffix(word)] for group in groups]
    groups = [group for group in groups if group]
    if not groups:
        return None, None
    if len(groups) == 1:
        given, family = _split_words(groups[0])
    elif all(word.endswith(".") and _is_initials(word) for word in groups[0]):
        given, family = groups[:2]
    else:
        family, given = groups[:2]
        while len(given) > 1 and given[-1] in name_words("particles"):
            family.insert(0, given.pop())
    return " ".join(given) or None, " ".join(family).rstrip(".") or None


def _folded(text: str) -> tuple[str, ...]:
    return tuple(_LETTERS.findall(fold_name(text)))


@lru_cache(maxsize=8192)
def _parts(name: str) -> _Parts:
    given, family = split_name(name)
    in_capitals = name.isupper() and "," not in name
    words: list[str] = []
    for word in (given or "").split():
        spelled = _is_initials(word, in_capitals)
        words += [fold_name(letter) for letter in word if letter.isupper()] if spelled else _folded(word)
        if spelled and "-" in word and word.rpartition("-")[2].islower():
            words += _folded(word.rpartition("-")[2])
    nickname = _NICKNAME.search(name)
    return _Parts(
        given=tuple(filter(None, words)),
        family=_folded(family or ""),
        nickname=_folded(nickname[1] or nickname[2] or "") if nickname else (),
        either_order="," not in name and all(len(word) > 1 for word in words),
    )


def _same_word(a: str, b: str) -> bool:
    return a[0] == b[0] if 1 in (len(a), len(b)) else a == b


def _same_given(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    if not a or not b:
        return False
    if "".join(a) == "".join(b):
        return True
    short, long = sorted((a, b), key=len)
    if not _same_word(short[0], long[0]):
        # "J. Robert Smith" goes by "Robert Smith".
        return len(long[0]) == 1 and len(short[0]) > 1 and short == long[1:]
    if len(short) == 1 and len(short[0]) > 1 and len(long[0]) == 1 and len(long) == 2 and len(long[1]) > 1:
        return False
    rest = iter(long[1:])
    return all(any(_same_word(word, other) for other in rest) for word in short[1:])


def _same_family(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    return bool(a) and _UMLAUT.sub("", "".join(a)) == _UMLAUT.sub("", "".join(b)) and (a == b or len("".join(a)) > 4)


def _readings(parts: _Parts) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The ways to read a name as given and family, since a family name may have several words or come first."""
    given, family = parts.given, parts.family
    readings = [(given, family)]
    if len(given) > 1 and len(given[-1]) > 1:
        readings.append((given[:-1], given[-1:] + family))
    if len(family) > 1 and family[0] in name_words("particles"):
        readings.append((given, family[-1:]))
    if parts.nickname:
        readings.append((parts.nickname, family))
    return readings


def same_person(a: str, b: str) -> bool:
    """Whether two spellings can be one person: "Berg, J.", "Berg J", "BERG Jon" and "Jon Berg" can."""
    first, second = _parts(a), _parts(b)
    if not first.family or not second.family:
        return False
    if first[:2] == second[:2]:
        return True
    if first.family[-1][-1] != second.family[-1][-1] and not {*first.given, *first.family} & {
        *second.family,
        *second.given,
    }:
        return False
    if first.family[0] >= "々" or second.family[0] >= "々":
        return "".join(first.family + first.given) == "".join(second.family + second.given)
    for given, family in _readings(first):
        for other_given, other_family in _readings(second):
            if _same_family(family, other_family) and _same_given(given, other_given):
                return True
    # Written in full and without a comma, "Berg Jon" does not show which word is the family name.
    return any(
        one.either_order
        and one.given[:1] == other.family
        and other.family[0] in name_words("families_first")
        and _same_given(one.given[1:] + one.family, other.given)
        for one, other in ((first, second), (second, first))
    ) or (
        first.either_order
        and second.either_order
        and sorted(first.given + first.family) == sorted(second.given + second.family)
    )
