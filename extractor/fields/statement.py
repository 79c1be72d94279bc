"""What the readers of fields hand on: one place where a page tells of one fact."""

import math
from dataclasses import dataclass

from extractor.document import Span
from extractor.records import Affiliation, Degree, Publication

_PAIRS = {"(": ")", "[": "]", "（": "）", "“": "”", "‘": "’", "《": "》", "「": "」", "«": "»", "{": "}"}


@dataclass(frozen=True)
class Statement:
    entry: Affiliation | Degree | Publication  # its confidence is only a first guess
    span: Span
    signs: dict[str, float]  # what the final confidence is made from


def log_odds(chance: float) -> float:
    return math.log((chance + 0.003) / (1.003 - chance))


def wording(text: str, span: Span) -> str:
    """The stretch on one line, with the other half of any bracket or quote that it ends or starts inside."""
    start, end = span
    value = text[start:end]
    if not value.replace(" ", "").isalnum():
        for opener, closer in _PAIRS.items():
            if opener in value or closer in value:
                unclosed = value.count(opener) - value.count(closer)
                if unclosed > 0 and (place := text.find(closer, end, end + 8)) >= 0:
                    end = place + 1
                elif unclosed < 0 and closer != "’" and text[start - 1 : start] == opener:
                    start -= 1
        if value.count('"') % 2:
            opens_inside = ' "' in value
            end += opens_inside and text[end : end + 1] == '"'
            start -= not opens_inside and text[start - 1 : start] == '"'
    return " ".join(text[start:end].split())
