"""What the name of a degree says about its level and kind."""

import re
from functools import cache, lru_cache

from extractor.records import DegreeLevel, DoctorateKind
from extractor.values.phrase_table import PhraseTable
from extractor.wordlists import words

_LEVELS = {level.value: level for level in DegreeLevel} | {"professional": DegreeLevel.DOCTORATE}
_WEAK_LEVELS = {f"weak_{level.value}": level for level in DegreeLevel}
_INITIALS = {"B": DegreeLevel.BACHELOR, "M": DegreeLevel.MASTER, "D": DegreeLevel.DOCTORATE}
_ALSO_WORDS = frozenset({"do", "me", "am", "be", "ma", "ab", "od"})
# Abbreviations too many to list: "M.L.I.S.", "BMath", "BSEE". Plain capitals, as in "MIT", are not enough.
_ABBREVIATION = re.compile(r"(?!M\.I\.T)[BMD](?:\. ?[A-Z]|[A-Z][a-z]{2,}|(?<!D)[A-Z]{0,2}Sc\b|(?<!D)S[A-Z]{1,3}\b)")


@cache
def _table() -> PhraseTable[str]:
    keys = (*_WEAK_LEVELS, *_LEVELS, "honorary", "no_level")
    return PhraseTable((phrase, key) for key in keys for phrase in words("degree_levels", key))


@lru_cache(maxsize=4096)
def _meanings(name: str) -> tuple[str, ...]:
    # Among other words, "do", "me" and "am" are not degrees.
    return tuple(
        phrase.meaning
        for phrase in _table().find(name)
        if not (" " in name and phrase.text.lower() in _ALSO_WORDS and not phrase.text.isupper())
    )


def degree_level(name: str) -> DegreeLevel | None:
    """The level that the wording gives, or None: "degree" and "graduate student" give none."""
    meanings = _meanings(name)
    if "no_level" in meanings[:1]:
        return None
    if _is_habilitation(name):
        return DegreeLevel.OTHER
    for meaning in meanings:
        if meaning in _LEVELS:
            return _LEVELS[meaning]
    if "honorary" in meanings and re.search("causa|doktor|degree", name, re.IGNORECASE):
        return DegreeLevel.DOCTORATE
    if abbreviation := _ABBREVIATION.match(name.strip()):
        return _INITIALS[abbreviation[0][0]]
    return next((_WEAK_LEVELS[meaning] for meaning in meanings if meaning in _WEAK_LEVELS), None)


def _is_habilitation(name: str) -> bool:
    """It outranks the doctorate that it is written after: "Dr. rer. nat. habil."."""
    return re.search(r"\bhabil|\bdr\.? ?hab\b", name, re.IGNORECASE) is not None


def doctorate_kind(name: str) -> DoctorateKind:
    """The kind of a degree that is known to be a doctorate. "MD-PhD" counts as research."""
    meanings = _meanings(name)
    if "honorary" in meanings:
        return DoctorateKind.HONORARY
    if "professional" in meanings and not re.search(r"Ph\.? ?D|D\.? ?Phil|Philosophy", name, re.IGNORECASE):
        return DoctorateKind.PROFESSIONAL
    return DoctorateKind.RESEARCH
