"""Train the two models that follow the tagger: which piece belongs to which head, and whether an entry is right.

Both learn from tags of a network that has not seen the page, so that they meet the errors that unseen pages bring.
"""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extractor.fields.career.contest import Linker, describe_contest
from extractor.fields.career.entries import describe_facts, find_facts
from extractor.fields.career.mentions import Mention, find_mentions
from extractor.fields.career.pairs import Places, describe_pairs
from extractor.resolve.career import CareerFact
from extractor.tag.career import CareerTags
from extractor.tag.network import Floats
from extractor.tag.trees import Trees
from extractor.values.degrees import degree_level
from extractor.values.emails import find_emails
from extractor.values.wording import key_words, same_organization
from training.career.pages import DATES, Page, Piece, Statement
from training.career.tags import NEAR
from training.trees import fit_trees

WEIGHTS = {"page.txt": 2.0, "flat": 1.0, "html": 1.5, "written": 0.5, "generated": 0.3}
OTHER_FORMS = 0.25


class TaggedPage(NamedTuple):
    page: Page
    tags: CareerTags

    @property
    def emails(self) -> list[str]:
        return [found.address for found in find_emails(self.page.tokens.text)]

    @property
    def weight(self) -> float:
        return WEIGHTS.get(self.page.form, OTHER_FORMS)


def _overlap(mention: Mention, piece: Piece) -> bool:
    return mention.first < piece.stop and piece.first < mention.stop


def _belongs(page: Page, statements: list[Statement], mention: Mention) -> bool | None:
    """None for a mention of the right organization in another place, which is neither right nor wrong."""
    kinds = DATES if mention.kind == "date" else (mention.kind,)
    pieces = [(statement.head, piece) for statement in statements for piece in statement.pieces if piece.kind in kinds]
    if any(_overlap(mention, piece) for _, piece in pieces):
        return True
    if mention.kind == "organization":
        for head, piece in pieces:
            if same_organization(mention.text, page.text(piece)):
                return (piece.implied or abs(piece.first - head.first) > NEAR) or None
        # The tagger may have taken a unit for an organization, or the other way round.
        if any(piece.kind == "unit" and _overlap(mention, piece) for s in statements for piece in s.pieces):
            return False if pieces else None
    return False


class Pairs(NamedTuple):
    places: Places
    features: Floats
    answers: list[bool | None]
    weight: float
    half: int  # the same for every form of a page


def judged_pairs(tagged: TaggedPage) -> Pairs | None:
    page, mentions = tagged.page, find_mentions(tagged.page.tokens, tagged.tags)
    places, features = describe_pairs(page.tokens, mentions, tagged.emails)
    own = [[s for s in page.statements if mention.is_head and _overlap(mention, s.head)] for mention in mentions]
    answers = [_belongs(page, own[head], mentions[piece]) if own[head] else None for head, piece in places]
    return (
        Pairs(places, features, answers, tagged.weight, zlib.adler32(page.name.encode()) % 2) if len(places) else None
    )


def _fit_pairs(pages: Sequence[Pairs], path: Path, seed: int, **settings) -> Trees:
    answers = [answer for pairs in pages for answer in pairs.answers]
    known = np.array([answer is not None for answer in answers])
    rows = np.vstack([pairs.features for pairs in pages])
    weights = np.concatenate([np.full(len(pairs.answers), pairs.weight) for pairs in pages])
    fit_trees(rows[known], np.array(answers)[known], weights[known], path, seed, min_data_in_leaf=30, **settings)
    return Trees(path)


def train_links(pages: Sequence[Pairs], out: Path, seed: int) -> Linker:
    """The second look learns from first chances that were given without seeing the page."""
    first_look = {"rounds": 120, "num_leaves": 48, "learning_rate": 0.15}
    contests = []
    for half in range(2):
        first = _fit_pairs(
            [pairs for pairs in pages if pairs.half != half], out / "career_pairs.npz", seed, **first_look
        )
        for pairs in (pairs for pairs in pages if pairs.half == half):
            kept, features = describe_contest(pairs.places, pairs.features, first.chances(pairs.features))
            contests.append(pairs._replace(features=features, answers=[pairs.answers[n] for n in kept]))
    return Linker(
        _fit_pairs(pages, out / "career_pairs.npz", seed, **first_look),
        _fit_pairs(
            contests, out / "career_contest.npz", seed, rounds=150, num_leaves=24, max_depth=6, learning_rate=0.06
        ),
    )


def _alike(one: str, other: str) -> bool:
    ours, theirs = set(key_words(one)), set(key_words(other))
    return 2 * len(ours & theirs) >= 0.85 * (len(ours) + len(theirs))


def _same_role(found: str, labelled: str) -> bool:
    """A role is right with or without its subject: "Professor" and "Professor of Physics"."""
    short, long = sorted((found.lower(), labelled.lower()), key=len)
    return _alike(found, labelled) or (
        long.startswith(short) and long[len(short) :].startswith((" of ", " in ", " for "))
    )


def _states(page: Page, statement: Statement, fact: CareerFact) -> bool:
    if statement.is_degree != fact.is_degree:
        return False
    title = page.text(statement.head) if statement.head.kind != "organization" else None
    employers = [page.text(piece) for piece in statement.pieces if piece.kind == "organization"]
    placed = any(_alike(a, b) or same_organization(a, b) for a in fact.organizations for b in employers)
    if fact.is_degree:
        return bool(title) and degree_level(title) == fact.level and (placed or not employers)
    return placed and (not title or _same_role(fact.title or "", title))


def _verdicts(page: Page, facts: Sequence[CareerFact]) -> list[bool | None]:
    """Whether each fact is right; None where it matches only optional statements."""
    verdicts = []
    for fact in facts:
        here = [s for s in page.statements if any(_overlap(ours.head, s.head) for ours in fact.statements)]
        matches = [statement for statement in here if _states(page, statement, fact)]
        verdicts.append(None if matches and all(statement.optional for statement in matches) else bool(matches))
    return verdicts


def train_confidence(pages: Sequence[TaggedPage], facts: Sequence[list[CareerFact]], path: Path, seed: int) -> None:
    rows, answers, weights = [], [], []
    for tagged, found in zip(pages, facts, strict=True):
        described = describe_facts(tagged.page.tokens, found)
        for fact, row, verdict in zip(found, described, _verdicts(tagged.page, found), strict=True):
            if verdict is not None and (fact.level if fact.is_degree else fact.organizations):
                rows.append(row)
                answers.append(verdict)
                weights.append(tagged.weight)
    settings = {"max_depth": 4, "num_leaves": 12, "min_data_in_leaf": 40, "learning_rate": 0.05}
    fit_trees(np.array(rows), answers, weights, path, seed, rounds=150, **settings)


def facts_of(tagged: TaggedPage, links: Linker) -> list[CareerFact]:
    return find_facts(tagged.page.tokens, tagged.tags, tagged.emails, links)
