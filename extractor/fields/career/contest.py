"""Judge pairs twice: each alone, then in the light of its rivals and of the pattern of the entries around it."""

from typing import NamedTuple

import numpy as np

from extractor.fields.career.pairs import LEFTWARD, PIECE_KIND, Places
from extractor.tag.network import Floats
from extractor.tag.trees import Trees

_HOPELESS = 0.01
_KINDS = 16


def _against_rivals(groups: Places, chances: Floats) -> list[Floats]:
    """For each pair, the best and the sum of the others in its group."""
    order = np.lexsort((-chances, groups))
    best, second = np.zeros((2, groups.max() + 1), dtype=np.float32)
    leads = np.diff(groups[order], prepend=-1) != 0
    runners_up = np.roll(leads, 1) & ~leads
    best[groups[order[leads]]], second[groups[order[runners_up]]] = chances[order[leads]], chances[order[runners_up]]
    rival = np.where(chances == best[groups], second[groups], best[groups])
    return [rival, chances - rival, np.bincount(groups, chances)[groups].astype(np.float32) - chances]


def describe_contest(pairs: Places, features: Floats, chances: Floats) -> tuple[Places, Floats]:
    """The numbers of the pairs that have a hope, and their features with those of the contest added."""
    heads, pieces = np.unique(pairs[:, 0], return_inverse=True)[1], pairs[:, 1]
    kinds, leftward = features[:, PIECE_KIND].astype(np.intp), features[:, LEFTWARD].astype(np.intp)
    for_head, for_piece = _against_rivals(heads * _KINDS + kinds, chances), _against_rivals(pieces, chances)
    # A list puts each kind of piece on the same side of every head.
    sides = np.zeros((heads.max() + 9, _KINDS, 2), dtype=np.float32)
    np.maximum.at(sides, (heads + 4, kinds, leftward), chances)
    leaning = np.array(
        [
            sides[heads + 4 + step, kinds, leftward] - sides[heads + 4 + step, kinds, 1 - leftward]
            for step in range(-4, 5)
        ]
    )
    # A piece goes with the head's other pieces: how well the head holds the mentions on either side of this one.
    keys = pairs[:, 0] * (pairs.max() + 3) + pieces
    order, steps = keys.argsort(), np.array([-1, 1])
    found = order.take(keys[order].searchsorted(keys[:, None] + steps), mode="clip")
    untried = np.where(pieces[:, None] + steps == pairs[:, :1], 2, -1)
    beside = np.where(keys[found] == keys[:, None] + steps, chances[found], untried)
    columns = [
        chances,
        *for_head,
        *for_piece,
        leaning[3],
        leaning[5],
        leaning[:4].sum(0),
        leaning[5:].sum(0),
        leaning.sum(0),
        beside,
    ]
    kept = np.flatnonzero(chances > _HOPELESS)
    return kept, np.column_stack([features, *columns])[kept].astype(np.float32)


class Linker(NamedTuple):
    first_look: Trees
    second_look: Trees

    def chances(self, pairs: Places, features: Floats) -> Floats:
        chances = self.first_look.chances(features)
        if len(pairs):
            kept, contest = describe_contest(pairs, features, chances)
            chances[kept] = self.second_look.chances(contest)
        return chances
