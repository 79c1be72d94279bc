"""A labelled page to the taggers' features and tags. Here the sources' different habits become one."""

import re
from typing import NamedTuple

import numpy as np

from extractor.segment.entries import DETAILS
from extractor.segment.entries import path as roles
from extractor.segment.entries.features import entry_features
from extractor.segment.sections import find_sections
from extractor.tag.tokens import Ints, Tokens, tokenize
from training.papers.pages import Page, Part

IGNORED = -1

_ORDINAL = r"(?:\d{1,3} ?(?:st|nd|rd|th)|\w+-\w+(?:st|nd|rd|th)|First|Second|Third|[A-Z][a-z]{2,8}th)"
_VENUE_LEAD = re.compile(
    rf"\b(?:Proc(?:eedings|s?\.)?\s+(?:of\s+)?(?:[Tt]he\s+)?(?:\d{{4}}\s+)?)?"
    rf"(?:{_ORDINAL}\s+)?(?:Annual\s+)?(?:(?:ACM|IEEE)[ /])*$"
)
_VENUE_TAIL = re.compile(r"(?:\s*\([^()]{2,24}\)?|[\s,'’]*(?:19|20)\d\d|\s?['’]\d\d)\W*$")
_TAG = re.compile(r"[\[(]?\b[A-Z]\w*[A-Z][\w&/-]*(?: ?['’]? ?\d{2,4})?[\])]?\W{0,4}$")
_SHORT_NAME = re.compile(r" ?[(,] ?[A-Z][a-z]{0,4}[A-Z][A-Za-z-]*")


class Tagging(NamedTuple):
    features: Ints
    roles: Ints
    details: Ints


def _range(tokens: Tokens, part: Part) -> tuple[int, int]:
    """A part's tokens, from its first word to its last."""
    kind, start, end = part
    if kind == "venue":
        while (tail := _VENUE_TAIL.search(tokens.text, start, end)) and tail.start() > start + 1:
            end = tail.start()
        lead = _VENUE_LEAD.search(tokens.text, max(start - 60, 0), start)
        start = lead.start() if lead else start
    first, stop = tokens.covering(start, end)
    while first < stop and not tokens.words[first].isalnum():
        first += 1
    while first < stop and (
        not tokens.words[stop - 1].isalnum() or (kind == "authors" and tokens.words[stop - 1].isdigit())
    ):
        stop -= 1
    return first, stop


def tagging(page: Page) -> Tagging:
    tokens = tokenize(page.document, find_sections(page.document))
    role_tags = np.zeros(len(tokens), dtype=np.int32)
    details = np.full(len(tokens), 0 if page.has_details else IGNORED, dtype=np.int32)
    for span in page.unknown:
        role_tags[slice(*tokens.covering(*span))] = IGNORED
    for parts in page.entries:
        ranges = [(part.kind, *_range(tokens, part)) for part in parts]
        ranges = [(kind, first, stop) for kind, first, stop in ranges if first < stop]
        _tag_entry(tokens, ranges, role_tags, details)
        for kind, first, stop in ranges:
            if kind in DETAILS:
                details[first:stop] = DETAILS.index(kind)
    return Tagging(entry_features(tokens), role_tags, details)


def _tag_entry(tokens: Tokens, ranges: list[tuple[str, int, int]], role_tags: Ints, details: Ints) -> None:
    kinds = [kind for kind, _, _ in ranges]
    if "title" not in kinds:
        return
    # A book's venue is its publisher, and the editors of a book that has no authors stand for them.
    stands_for = {"publisher": "venue"} if "venue" not in kinds else {}
    stands_for |= (
        {"editors": "authors"}
        if "authors" not in kinds and kinds.index("title") == 1 + (kinds[1:2] == ["date"])
        else {}
    )
    main = [(stands_for.get(kind, kind), first, stop) for kind, first, stop in ranges]
    main = [part for part in main if part[0] in ("title", "authors", "venue")]
    _, title, title_stop = next(part for part in main if part[0] == "title")
    low, high = min(first for _, first, _ in main), max(stop for _, _, stop in main)
    start = int(tokens.starts[low])
    if tag := _TAG.search(tokens.text, max(tokens.text.rfind("\n", 0, start), start - 24, 0), start):
        unlabelled = role_tags[tokens.covering(tag.start(), start)[0] : low]
        unlabelled[unlabelled == roles.OUTSIDE] = IGNORED
    role_tags[low:title], role_tags[title:high] = roles.GAP_BEFORE, roles.GAP_AFTER
    for kind, first, stop in main:
        if kind != "title":
            role_tags[first:stop] = roles.ROLES.index(kind + ("<" if first < title else ">"))
        details[first:stop] = IGNORED if kind == "venue" and details[first] == IGNORED else 0
    for kind, _, stop in main:
        # The short name after a venue's full one is labelled in some sources only.
        if kind == "venue" and (short := _SHORT_NAME.match(tokens.text, int(tokens.ends[stop - 1]))):
            unlabelled = role_tags[slice(*tokens.covering(*short.span()))]
            unlabelled[np.isin(unlabelled, (roles.OUTSIDE, roles.GAP_BEFORE, roles.GAP_AFTER))] = IGNORED
    role_tags[title:title_stop] = roles.TITLE
    role_tags[title_stop - 1] = roles.TITLE_END
    role_tags[title] = roles.TITLE_START
