"""Fits the weights of a publication's confidence, on pages that the taggers were not trained on."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from extractor.fields.publications.confidence import WEIGHTS, signs_of
from extractor.fields.publications.parts import read_publication
from extractor.segment.entries import find_entries
from extractor.segment.entries.layout import place_entries
from extractor.segment.sections import find_sections
from extractor.tag.network import Network
from extractor.tag.tokens import tokenize
from training.papers.letters import letters_of
from training.papers.pages import Page

_AGAINST = ("short_title", "no_authors_unlike_others", "under_other_list")
_SHRINKAGE = 2.0
_OTHER_SOURCE = 0.2  # six forms of one page are not six pages, and the extra labels are mostly of one kind of page


def _verdicts(page: Page, taggers: tuple[Network, Network]) -> Iterable[tuple[dict[str, float], bool]]:
    regions = find_sections(page.document)
    tokens = tokenize(page.document, regions)
    entries = find_entries(tokens, taggers)
    placed = place_entries(tokens, entries, regions)
    papers = [read_publication(tokens, entries, entry, ()) for entry in placed]
    titles = {
        letters_of(tokens.text[start:end]) for parts in page.entries for kind, start, end in parts if kind == "title"
    }
    for entry, paper, signs in zip(placed, papers, signs_of(tokens, entries, placed, papers), strict=True):
        start, end = tokens.span(*entry.reading.title)
        is_right = letters_of(paper.title) in titles
        if is_right or not any(span.start < end and start < span.end for span in page.unknown):
            yield signs, is_right


def calibrate(pages: Iterable[Page], models: Path, out: Path) -> None:
    taggers = Network(models / "entries.npz"), Network(models / "citations.npz")
    rows = [
        (
            signs,
            is_right,
            1.0 if page.name.endswith("page.txt") else _OTHER_SOURCE,
        )
        for page in pages
        for signs, is_right in _verdicts(page, taggers)
    ]
    signs = np.array([list(row[0].values()) for row in rows], dtype=float)
    right, counts = (np.array([row[column] for row in rows], dtype=float) for column in (1, 2))
    # Logistic regression, one weight at a time. Errors are few, so each sign may count in its known direction only.
    weights = np.zeros(signs.shape[1])
    for _ in range(400):
        for column, name in enumerate(rows[0][0]):
            chances, sign = 1 / (1 + np.exp(-signs @ weights)), signs[:, column]
            slope = sign @ (counts * (right - chances)) - _SHRINKAGE * weights[column]
            weight = weights[column] + slope / (sign**2 @ (counts * chances * (1 - chances)) + _SHRINKAGE)
            weights[column] = weight if name == "base" else min(weight, 0) if name in _AGAINST else max(weight, 0)
    (out / WEIGHTS).write_text(
        json.dumps(dict(zip(rows[0][0], weights.round(3).tolist(), strict=True)), indent=2) + "\n"
    )
