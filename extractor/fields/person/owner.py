"""Choosing the owner among the names on a page, with a small trained network."""

from collections import defaultdict
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractor.document import Document, Region
from extractor.fields.person.features import Page
from extractor.fields.person.mentions import Mention, find_mentions
from extractor.wordlists import DATA

MODEL_FILE = "owner.npz"
# Cross-validation favours a name that is only half as likely as there being none.
NAMELESS_WEIGHT = 0.5
MIN_SHARE_OF_FULL_NAME = 0.02


class Choice(NamedTuple):
    """The mentions of the likeliest name, best first, or none if no name is likelier than there being none."""

    mentions: list[Mention]
    probability: float


class Ranker:
    """One hidden layer over the sum of the features' vectors. The last column skips the hidden layer."""

    def __init__(self, features: list[str], vectors: NDArray[np.float32], output: NDArray[np.float32]) -> None:
        self._rows = {feature: row for row, feature in enumerate(features, 1)}
        self._vectors = np.vstack([np.zeros_like(vectors[:1]), vectors])
        self._output = output

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        with np.load(path) as arrays:
            features = arrays["features"].tobytes().decode().split("\0")
            return cls(features, arrays["vectors"].astype(np.float32), arrays["output"].astype(np.float32))

    def probabilities(self, answers: list[list[str]]) -> list[float]:
        # Row 0 is zeros: it stands for unknown features, and pads each answer to one length.
        sizes = np.array(list(map(len, answers)))
        used = np.arange(sizes.max()) < sizes[:, None]
        rows = np.zeros_like(used, np.intp)
        rows[used] = np.fromiter(map(self._rows.get, chain.from_iterable(answers), repeat(0)), np.intp, sizes.sum())
        sums = np.ones(sizes.max(), np.float32) @ self._vectors.take(rows, axis=0)
        scores = np.maximum(sums[:, :-1], 0) @ self._output + sums[:, -1]
        odds = np.exp(scores - scores.max())
        shares: list[float] = (odds / odds.sum()).tolist()
        return shares


@cache
def _ranker() -> Ranker:
    return Ranker.load(DATA / "models" / MODEL_FILE)


def describe(document: Document, regions: list[Region], mailboxes: list[str]) -> tuple[list[Mention], list[list[str]]]:
    """The page's mentions, and the features of each; the last features are those of there being no owner."""
    mentions, counts = find_mentions(document.text, " ".join(mailboxes[:4]))
    page = Page(document, regions, mailboxes, counts)
    return mentions, [*map(page.mention_features, mentions), page.features(mentions)]


def _outer_words(mention: Mention) -> tuple[str, str]:
    names = [word.folded for word in mention.words if word.kind != "I"]
    return names[0], names[-1]


def decide(mentions: list[Mention], probabilities: list[float]) -> Choice:
    """The mentions of one person vote together, however each spells the middle name."""
    people: dict[tuple[str, str], list[tuple[float, Mention]]] = defaultdict(list)
    for probability, mention in zip(probabilities, mentions, strict=False):
        people[_outer_words(mention)].append((probability, mention))
    shares = {key: sum(probability for probability, _ in votes) for key, votes in people.items()}
    # A word alone votes for the likeliest full name that has it, unless that is a far weaker guess.
    for word in [key[0] for key in shares if key[0] == key[1]]:
        full = max((key for key in shares if key[0] != key[1] and word in key), key=shares.__getitem__, default=None)
        if full and shares[full] > MIN_SHARE_OF_FULL_NAME * shares[word, word]:
            shares[full] += shares.pop((word, word))
    if not shares or max(shares.values()) < NAMELESS_WEIGHT * probabilities[-1]:
        return Choice([], probabilities[-1])
    best = max(shares, key=shares.__getitem__)
    return Choice([mention for _, mention in sorted(people[best], key=lambda vote: -vote[0])], min(shares[best], 1.0))


def choose_owner(document: Document, regions: list[Region], mailboxes: list[str]) -> Choice:
    mentions, answers = describe(document, regions, mailboxes)
    return decide(mentions, _ranker().probabilities(answers))
