"""Fit the weights of confidence, on pages that the network has not seen."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sklearn.linear_model import LogisticRegression

from extractor.nlp.annotation import annotation_of
from extractor.nlp.model import Model
from extractor.nlp.page import page_of
from extractor.pipeline import annotated
from extractor.records import Affiliation, Degree, Publication
from extractor.resolve.confidence import Finding
from extractor.resolve.record import findings_of
from extractor.values.degrees import degree_level
from extractor.values.folding import fold
from extractor.values.wording import key_words
from training.augment import reformed
from training.labels import Labelled, Statement

_FORMS = 3  # of each page
_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def _alike(found: str | None, labelled: list[str]) -> bool:
    """Equal but for small words, or a word or so in a long name. A value that has no label may be anything."""
    ours = set(key_words(_BRACKETED.sub(" ", found or "")))
    theirs = [set(key_words(_BRACKETED.sub(" ", text))) for text in labelled]
    return not labelled or any(2 * len(ours & words) >= 0.85 * (len(ours) + len(words)) for words in theirs)


def _is_right(entry: Affiliation | Degree | Publication, fact: list[Statement], text: str) -> bool:
    def values(kind: str) -> list[str]:
        return [text[piece.start : piece.end] for statement in fact for piece in statement.pieces if piece.kind == kind]

    if isinstance(entry, Publication) or values("title"):
        return isinstance(entry, Publication) and _letters(entry.title) in map(_letters, values("title"))
    places = values("organization") or values("unit")
    if isinstance(entry, Degree) != fact[0].is_degree:
        return False
    if isinstance(entry, Degree):
        levels = {statement.level for statement in fact} | set(map(degree_level, values("degree")))
        return entry.level in levels and _alike(entry.organization, places)
    # A role with no employer claims none, and may still become the position.
    same_employer = not entry.organization or _alike(entry.organization, places or [""])
    return same_employer and _alike(entry.role, values("role"))


def judged(page: Labelled, findings: Sequence[Finding]) -> Iterator[tuple[Finding, bool]]:
    """Each fact can be found once. Findings of facts on which careful readers would differ are left out."""
    facts = defaultdict(list)
    for statement in page.statements():
        facts[statement.head.kind == "title", statement.fact].append(statement)
    free = sorted(facts.values(), key=lambda fact: all("?" in statement.flags for statement in fact))
    for finding in sorted(findings, key=lambda finding: -finding.entry.confidence):
        fact = next((fact for fact in free if _is_right(finding.entry, fact, page.document.text)), None)
        if fact:
            free.remove(fact)
        if not fact or not all("?" in statement.flags for statement in fact):
            yield finding, fact is not None


def calibrate(model: Model, pages: Sequence[Labelled], seed: int) -> dict[str, dict[str, float]]:
    """The pages are labelled for careers at least."""
    dice, rows = random.Random(seed), defaultdict(list)
    for page in [*pages, *(reformed(each, dice) for each in pages for _ in range(_FORMS - 1))]:
        doc = annotated(page.document, model)
        for finding, right in judged(page, findings_of(page_of(doc), annotation_of(doc))):
            if finding.kind != "publication" or "papers" in page.layers:
                rows[finding.kind].append((finding.signs, right))
    weights = {}
    for kind, judged_signs in rows.items():
        names = list(judged_signs[0][0])
        table = [[float(signs[name]) for name in names] for signs, _ in judged_signs]
        fitted = LogisticRegression(C=1, fit_intercept=False, max_iter=1000).fit(
            table, [right for _, right in judged_signs]
        )
        weights[kind] = dict(zip(names, fitted.coef_[0].round(4).tolist(), strict=True))
    return weights
