"""Short forms of given names."""

import tomllib
from functools import cache

from extractor.wordlists import DATA


@cache
def _short_forms() -> dict[str, list[str]]:
    return tomllib.loads((DATA / "short_names.toml").read_text("utf-8"))


def short_forms(given: str) -> list[str]:
    """Of a folded name: "bob" and "rob" for "robert"."""
    return _short_forms().get(given, [])


def is_short_form(one: str, other: str) -> bool:
    """Whether either folded name is short for the other."""
    return one in short_forms(other) or other in short_forms(one)
