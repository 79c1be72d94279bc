"""Patterns for long lists of words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable


def in_any_case(words: Iterable[str], escape: Callable[[str], str] = re.escape) -> str:
    """A pattern for any of the words, the longest first.

    They are grouped by first letter, because `re` passes quickly only over a branch whose start is case-sensitive.
    """
    endings: dict[str, list[str]] = defaultdict(list)
    for word in sorted(set(words), key=lambda word: (-len(word), word)):
        endings[word[0].lower()].append(escape(word[1:]))
    branches = (f"[{re.escape(first + first.upper())}](?i:{'|'.join(rest)})" for first, rest in endings.items())
    return f"(?-i:{'|'.join(branches) or '(?!)'})"
