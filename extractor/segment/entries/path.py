"""The taggers' probabilities to entries: the likeliest reading in which every entry has exactly one title."""

import math
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from extractor.tag.network import Floats

# Whether a part stands before or after its title says which entry it belongs to.
ROLES = ("outside", "authors<", "venue<", "gap<", "title start", "title", "title end", "authors>", "venue>", "gap>")
OUTSIDE, AUTHORS_BEFORE, VENUE_BEFORE, GAP_BEFORE, TITLE_START, TITLE, TITLE_END = range(7)
AUTHORS_AFTER, VENUE_AFTER, GAP_AFTER = range(7, 10)
IN_TITLE = slice(TITLE_START, TITLE_END + 1)

_BEFORE = (AUTHORS_BEFORE, VENUE_BEFORE, GAP_BEFORE)
_CLOSING = (OUTSIDE, TITLE_START, TITLE_END, AUTHORS_AFTER, VENUE_AFTER)
_TITLED = (TITLE_START, TITLE_END, AUTHORS_AFTER, VENUE_AFTER, GAP_AFTER)
_OPENING = (AUTHORS_BEFORE, VENUE_BEFORE, TITLE_START)
_OPENING_COST, _CHANGE_COST = 1.0, 0.7
_SETTLED = 0.9
_HOPELESS = 8.0  # a role this far behind the likeliest is not tried


class Reading(NamedTuple):
    """An entry's parts, as half-open ranges of tokens."""

    first: int
    stop: int
    title: tuple[int, int]
    authors: list[tuple[int, int]]
    venues: list[tuple[int, int]]


def _sources(role: int) -> list[tuple[int, float]]:
    """The roles that this one can follow, each with its cost."""
    if role == OUTSIDE:
        return [(source, 0.0) for source in _CLOSING]
    if role in (TITLE, TITLE_END):
        return [(TITLE_START, 0.0), (TITLE, 0.0)]
    within = _TITLED if role > TITLE else _BEFORE
    opening = [(source, _OPENING_COST) for source in _CLOSING] if role in _OPENING else []
    return [(source, _CHANGE_COST * (source != role)) for source in within] + opening


_ALL, _NEVER = range(len(ROLES)), -math.inf
_COSTS = [
    [min((cost for s, cost in _sources(role) if s == source), default=math.inf) for source in _ALL] for role in _ALL
]


def best_roles(scores: Floats) -> list[tuple[int, int, int]]:
    """Viterbi over log probabilities, as (role, first, stop). A run of settled tokens takes one step."""
    likeliest, settled = scores.argmax(axis=1), scores.max(axis=1) > np.log(_SETTLED)
    continues = (likeliest[1:] == likeliest[:-1]) & settled[1:] & settled[:-1]
    continues &= (likeliest[1:] != TITLE_START) & (likeliest[1:] != TITLE_END)
    starts = np.flatnonzero(np.concatenate([[True], ~continues]))
    totals = np.add.reduceat(scores, starts)
    possible = totals > totals.max(axis=1, keepdims=True) - _HOPELESS
    possible[:, OUTSIDE] = True  # so that one path always gets through
    best, steps = {OUTSIDE: 0.0}, []
    for row, allowed in zip(totals.tolist(), possible.tolist(), strict=True):
        came_from, reached = {}, {}
        for role in compress(_ALL, allowed):
            top, costs = _NEVER, _COSTS[role]
            for source, score in best.items():
                if score - costs[source] > top:
                    top, came_from[role] = score - costs[source], source
            if role in came_from:
                reached[role] = top + row[role]
        best = reached
        steps.append(came_from)
    role, runs = max(best.keys() & _CLOSING, key=best.__getitem__), []
    for came_from, (first, stop) in zip(steps[::-1], [*pairwise([*starts.tolist(), len(scores)])][::-1], strict=True):
        runs.append((role, first, stop))
        role = came_from[role]
    return runs[::-1]


def readings(runs: list[tuple[int, int, int]], offset: int) -> list[Reading]:
    entries: list[list[list[int]]] = []
    previous = OUTSIDE
    for role, first, stop in runs:
        if role in _OPENING and previous not in _BEFORE:
            entries.append([])
        if role in (TITLE, TITLE_END) or (role == previous and role not in (OUTSIDE, TITLE_START)):
            entries[-1][-1][2] = offset + stop
        elif role != OUTSIDE:
            entries[-1].append([role, offset + first, offset + stop])
        previous = role
    return [_reading(parts) for parts in entries]


def _reading(parts: list[list[int]]) -> Reading:
    def ranges(*roles: int) -> list[tuple[int, int]]:
        return [(first, stop) for role, first, stop in parts if role in roles]

    authors, venues = ranges(AUTHORS_BEFORE, AUTHORS_AFTER), ranges(VENUE_BEFORE, VENUE_AFTER)
    return Reading(parts[0][1], parts[-1][2], ranges(TITLE_START)[0], authors, venues)
