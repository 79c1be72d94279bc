"""Train all three career models, and cross-validate them."""

import random
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from extractor.fields.career.entries import collect, describe_facts
from extractor.records import Profile, Source
from extractor.resolve.career import CareerFact
from extractor.tag.career import tag_career
from extractor.tag.network import Network
from extractor.tag.trees import Trees
from training.career.generate import generated_page, values_by_kind
from training.career.judges import Pairs, TaggedPage, facts_of, judged_pairs, train_confidence, train_links
from training.career.pages import Page, inline_page, labelled_pages, written_pages
from training.career.tagger import train_tagger

FOLDS, FOLD_EPOCHS = 2, 24
GENERATED = 900


def fold_of(page: Page) -> int:
    return zlib.crc32(page.name.encode()) % FOLDS


def all_pages(data: Path) -> list[Page]:
    return [page for page in (*labelled_pages(data), *written_pages()) if len(page.tokens)]


def tag_unseen(pages: Sequence[Page], data: Path, scratch: Path, seed: int) -> list[TaggedPage]:
    """Each page tagged by a network that was trained without it. Networks that are in `scratch` already are kept."""
    networks = []
    for fold in range(FOLDS):
        path = scratch / f"career-{fold}.npz"
        if not path.exists():
            train_tagger([page for page in pages if fold_of(page) != fold], data, path, seed, epochs=FOLD_EPOCHS)
        networks.append(Network(path))
    dice = random.Random(seed + 1)
    values = values_by_kind(pages, data, dice)
    pages = [
        *pages,
        *(inline_page(f"generated-{n}", "generated", generated_page(values, dice)) for n in range(GENERATED)),
    ]
    return [TaggedPage(page, tag_career(page.tokens, page.owner, tagger=networks[fold_of(page)])) for page in pages]


def _pairs(pages: Sequence[TaggedPage]) -> list[tuple[int, Pairs]]:
    return [(fold_of(tagged.page), pairs) for tagged in pages if (pairs := judged_pairs(tagged))]


def link_unseen(pages: Sequence[TaggedPage], scratch: Path, seed: int) -> list[list[CareerFact]]:
    judged = _pairs(pages)
    linkers = [train_links([pairs for of, pairs in judged if of != fold], scratch, seed) for fold in range(FOLDS)]
    return [facts_of(tagged, linkers[fold_of(tagged.page)]) for tagged in pages]


def cross_validate(data: Path, scratch: Path, seed: int, form: str = "page.txt") -> Iterator[Profile]:
    """The careers of the corpus's training pages, each found by models that have not seen the page."""
    pages = tag_unseen(all_pages(data), data, scratch, seed)
    facts = link_unseen(pages, scratch, seed)
    for fold in range(FOLDS):
        others = [number for number, tagged in enumerate(pages) if fold_of(tagged.page) != fold]
        train_confidence([pages[n] for n in others], [facts[n] for n in others], scratch / "confidence.npz", seed)
        judge = Trees(scratch / "confidence.npz")
        for (page, _), found in zip(pages, facts, strict=True):
            if fold_of(page) == fold and page.form == form:
                career = collect(page.document, found, judge.chances(describe_facts(page.tokens, found)).tolist())
                yield Profile(
                    source=Source(id=page.name),
                    affiliations=career.affiliations,
                    degrees=career.degrees,
                    warnings=career.warnings,
                )


def train_judges(pages: Sequence[Page], data: Path, out: Path, scratch: Path, seed: int) -> None:
    tagged = tag_unseen(pages, data, scratch, seed)
    train_confidence(tagged, link_unseen(tagged, scratch, seed), out / "career_confidence.npz", seed)
    train_links([pairs for _, pairs in _pairs(tagged)], out, seed)


def train(data: Path, out: Path, seed: int) -> None:
    pages = all_pages(data)
    with tempfile.TemporaryDirectory() as scratch:
        train_judges(pages, data, out, Path(scratch), seed)
    train_tagger(pages, data, out / "career.npz", seed)
