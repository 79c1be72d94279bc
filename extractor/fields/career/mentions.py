"""The pieces that career statements are made of: tagged entities, other organizations, and dates."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from extractor import wordlists
from extractor.document import Span
from extractor.tag.career import CareerTags
from extractor.tag.network import Floats
from extractor.tag.spans import Tagged
from extractor.tag.tokens import Tokens
from extractor.values.dates import FoundDate
from extractor.values.wording import is_generic, key_words

# Where each of the network's heads stands in `Mention.notes`.
NOTES = ("reading", "current", "marginal", "alone", "organization_side", "date_side", "head_side", "opening")
READING, CURRENT, MARGINAL, ALONE_JOB, ORGANIZATION_SIDE, DATE_SIDE, HEAD_SIDE, OPENING = 0, 5, 7, 9, 11, 15, 18, 22

_BRACKETS = {"(": ")", "（": "）", "[": "]"}
_LOOSE_ENDS = ' \n\t,;:-–—|•·"“”'
_LEAST_RELATED = 0.004
_LEAST_ALONE = 0.25


@dataclass(frozen=True, eq=False)
class Mention:
    kind: str  # one of the tagger's, or "date"
    first: int
    stop: int
    span: Span
    text: str
    chance: float  # that it is a piece of one of the owner's statements
    sharpness: float  # that it starts and ends just here
    notes: Floats
    date: FoundDate | None = None

    @property
    def is_head(self) -> bool:
        """Whether a statement is built around it."""
        alone = self.kind == "organization" and self.chance > 0 and self.notes[ALONE_JOB] > _LEAST_ALONE
        return bool(alone) or self.kind in ("role", "degree")


@cache
def _stay() -> re.Pattern[str]:
    """What follows the date in "In 2012 I was an intern". The tagger takes it for "In 2012 I was appointed"."""
    return re.compile(rf",? \w{{1,20}} (?:{'|'.join(map(re.escape, wordlists.words('career', 'stays')))})\b")


def _is_aside(tokens: Tokens, first: int, stop: int) -> bool:
    """Whether a degree only dates what follows, as in "During my PhD, I interned at Siemens"."""
    lead = " ".join(["", *tokens.words[max(0, first - 3) : max(0, first - 1)]]).lower()
    return "," in tokens.words[stop : stop + 2] and any(
        lead.endswith(f" {word}") for word in wordlists.words("career", "asides")
    )


def _tidy(text: str, span: Span) -> str:
    """A value with its brackets paired and an abbreviation's last full stop kept."""
    value, following = " ".join(text[span.start : span.end].split()).strip(_LOOSE_ENDS), text[span.end : span.end + 1]
    for opening, closing in _BRACKETS.items():
        if value.count(opening) > value.count(closing):
            value = value + closing if following == closing else value[: value.rindex(opening)].strip(_LOOSE_ENDS)
        elif value.count(opening) < value.count(closing):
            value = opening + value if text[span.start - 1 : span.start] == opening else value[: value.index(closing)]
    dotted = "." in value[-4:-1] and value[-1].isalpha()
    return value + "." if dotted and following == "." and value[0].isupper() else value


def find_mentions(tokens: Tokens, tags: CareerTags) -> list[Mention]:
    """In page order."""
    notes, rows = np.hstack([tags.chances[head] for head in NOTES]), tags.rows
    taken = bytearray(len(tokens))
    mentions, surest = [], tags.chances["entity"].max(axis=1).tolist()
    others = [span._replace(chance=0.0) for span in tags.named]
    for kind, first, stop, chance in [*tags.entities, *others]:
        if 1 in taken[first:stop] or (kind == "degree" and _is_aside(tokens, first, stop)):
            continue
        span = tokens.span(first, stop)
        text = _tidy(tokens.text, span)
        if key_words(text) and not (kind == "organization" and is_generic(text)):
            taken[first:stop] = b"\1" * (stop - first)
            read = slice(rows[first], rows[first] + stop - first)
            usual = notes[read].sum(axis=0) / (stop - first)
            mentions.append(Mention(kind, first, stop, span, text, chance, min(surest[read]), usual))
    for date in tokens.dates:
        place = Tagged("date", *tokens.covering(date.start, date.end))
        inside = notes[rows[place.first : place.stop]]
        # Words such as "from" and "present" are no part of the tagged date.
        related = inside[inside[:, READING].argmin()]
        if 1 - related[READING] > _LEAST_RELATED:
            span = Span(date.start, date.end)
            if date.lone and _stay().match(tokens.text, date.end):
                related[READING + 1 : READING + 4] = (0, 0, 1 - related[READING])
            mentions.append(
                Mention("date", place.first, place.stop, span, "", 1 - related[READING], 1.0, related, date)
            )
    return sorted(mentions, key=lambda mention: mention.first)
