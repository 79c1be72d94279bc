"""What an organization's name says of its sort."""

from functools import cache

from extractor import wordlists
from extractor.values.folding import fold
from extractor.values.wording import key_words


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(map(fold, wordlists.words("institutions", key)))


def _names_no_employer(name: str, key: str) -> bool:
    words = set(key_words(name))
    return not words.isdisjoint(_listed(key)) and words.isdisjoint(_listed("employers"))


def is_department(name: str) -> bool:
    """Whether the name can only be a part of some employer: "Department of Physics", "School of Law"."""
    return _names_no_employer(name, "departments") or (
        key_words(name)[:1] == ("school",) and _names_no_employer(name, "maybe_parts")
    )


def may_be_part(name: str) -> bool:
    """Also true of "Harrow School of Engineering" and "Optics Group", which might be employers themselves."""
    return is_department(name) or _names_no_employer(name, "maybe_parts")
