"""Trains the tagger that finds entries on a page, and the one that tells the parts of a citation."""

import random
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from extractor.read.text import read_text
from extractor.segment.entries import DETAILS, likely_stretches
from extractor.segment.entries.features import EXTRA_COLUMNS, entry_features
from extractor.segment.entries.path import ROLES
from extractor.segment.sections import find_sections
from extractor.tag.network import Network
from extractor.tag.tokens import COLUMN, COLUMNS, tokenize
from training.network import UNLABELLED, Example, Settings, Tagger, fit
from training.papers.calibrate import calibrate
from training.papers.corpus import corpus_pages
from training.papers.extra import extra_pages
from training.papers.generate import generated_page, refilled_page
from training.papers.pages import Page
from training.papers.stock import Stock
from training.papers.tags import Tagging, tagging

FINDER = Settings(
    heads={"role": list(ROLES)},
    extra_columns=EXTRA_COLUMNS,
    layers=(1, 3, 9, 27, 1),
    width=48,
    embedding=16,
    dropout=0.1,
    word_dropout=0.4,
    learning_rate=6e-3,
    epochs=12,
    row=384,
    rows=5,
)
TEACHER = Settings(
    heads={"role": list(ROLES), "detail": list(DETAILS)},
    extra_columns=EXTRA_COLUMNS,
    layers=(1, 2, 0, 1),
    lstm=True,
    width=112,
    memory=72,
    embedding=48,
    dropout=0.15,
    word_dropout=0.5,
    epochs=28,
    row=192,
    rows=10,
    head_weights={"detail": 0.4},
)
PARTS = replace(
    TEACHER,
    layers=(1, 0, 2, 0, 1),
    lstm=False,
    width=72,
    memory=48,
    embedding=32,
    dropout=0.04,
    word_dropout=0.3,
    learning_rate=7e-3,
    epochs=22,
)
GENERATED_PAGES, TRIAL_PAGES, REFILLS = 9000, 6000, 6
UNLABELLED_TOKENS = 400_000  # in an epoch


@dataclass
class Material:
    """Tagged pages by source, each with the number of tokens that an epoch takes from it."""

    corpus: list[Tagging]
    other_forms: list[Tagging]
    extra: list[Tagging]
    refilled: list[Tagging]
    generated: list[Tagging]

    def shares(self) -> list[tuple[list[Tagging], int]]:
        return [
            (self.corpus, 110_000),
            (self.other_forms, 80_000),
            (self.extra, 280_000),
            (self.refilled, 130_000),
            (self.generated, 400_000),
        ]


def gather(
    data: Path, seed: int, keep: Callable[[Page], bool] = lambda _: True, pages: int = GENERATED_PAGES
) -> Material:
    """The labelled pages that `keep` accepts, and as many generated ones as asked."""
    dice = random.Random(seed)
    labelled, extra = ([page for page in source(data) if keep(page)] for source in (corpus_pages, extra_pages))
    corpus = [page for page in labelled if page.name.endswith("page.txt")]
    other_forms = [page for page in labelled if not page.name.endswith("page.txt")]
    stock = Stock(data, corpus + extra)
    layouts = [page for page in corpus + extra if page.entries and not page.unknown]
    layouts += [page for page in layouts if page.document.text.count("\n") > 9] * REFILLS
    return Material(
        *([tagging(page) for page in source] for source in (corpus, other_forms, extra)),
        [tagging(refilled_page(page, stock, dice)) for page in layouts],
        [tagging(generated_page(stock, dice)) for _ in range(pages)],
    )


def _near_entries(page: Tagging, dice: random.Random) -> list[slice]:
    """What the second tagger will be shown: the lists, and now and then a stretch that is none."""
    inside = np.flatnonzero(page.roles > 0)
    groups = np.split(inside, np.flatnonzero(np.diff(inside) > 60) + 1) if len(inside) else []
    stretches = [slice(max(g[0] - dice.randint(4, 30), 0), g[-1] + dice.randint(15, 50)) for g in groups]
    start = dice.randrange(len(page.roles))
    return [*stretches, slice(start, start + len(page.roles) // 5)]


def _examples(material: Material, dice: random.Random, *, whole_pages: bool) -> Sequence[Example]:
    examples = []
    for pages, share in material.shares():
        while pages and share > 0:
            for page in dice.sample(pages, len(pages)):
                if share <= 0:
                    break
                features = page.features.copy()
                # Headings go unrecognised, markup gets lost and lines get joined, so none may be relied on.
                for columns, chance in ((COLUMN["section"], 0.2), (COLUMN["mark"], 0.3), (len(COLUMNS) + 1, 0.3)):
                    features[:, columns] *= dice.random() > chance
                for stretch in [slice(None)] if whole_pages else _near_entries(page, dice):
                    tags = {"role": page.roles[stretch], "detail": page.details[stretch]}
                    examples.append(Example(features[stretch], tags))
                    share -= len(tags["role"])
    return examples


def fit_finder(material: Material, out: Path, seed: int, settings: Settings = FINDER) -> None:
    fit(lambda dice: _examples(material, dice, whole_pages=True), settings, seed).save(out / "entries.npz")


def fit_parts(material: Material, seed: int, settings: Settings) -> Tagger:
    return fit(lambda dice: _examples(material, dice, whole_pages=False), settings, seed)


def _unlabelled_stretches(data: Path, finder: Network) -> Iterator[Example]:
    """What the finder hands on from the scraped pages, its mistakes included."""
    for path in sorted([*data.glob("pages/flat/*.txt"), *data.glob("pages/html/*.html")]):
        document = read_text(path.read_bytes().decode("utf-8", "replace"))
        if len(tokens := tokenize(document, find_sections(document))):
            features = entry_features(tokens)
            for first, stop in likely_stretches(finder.predict([features])[0]["role"]):
                yield Example(features[first:stop], dict.fromkeys(PARTS.heads, np.full(stop - first, UNLABELLED)))


def teach_parts(material: Material, data: Path, teacher: Tagger, out: Path, seed: int) -> None:
    unlabelled = list(_unlabelled_stretches(data, Network(out / "entries.npz")))
    share = UNLABELLED_TOKENS / sum(len(example.features) for example in unlabelled)

    def epoch(dice: random.Random) -> list[Example]:
        shown = [example for example in unlabelled if dice.random() < share]
        return [*_examples(material, dice, whole_pages=False), *shown]

    fit(epoch, PARTS, seed, teacher).save(out / "citations.npz")


def is_held_out(page: Page) -> bool:
    """Half of the corpus's pages, each in all its forms, and a sixth of the others."""
    if page.name.startswith(("flat/", "html/")):
        return zlib.crc32(page.name.encode()) % 6 == 0
    return zlib.crc32(page.name.partition("/")[0].encode()) % 2 == 0


def train(data: Path, out: Path, seed: int) -> None:
    """A short trial without some pages, to fit the confidence on them; then the taggers that ship, on everything."""
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder)
        material = gather(data, seed, lambda page: not is_held_out(page), TRIAL_PAGES)
        fit_finder(material, trial, seed, replace(FINDER, epochs=8))
        fit_parts(material, seed, replace(PARTS, epochs=14)).save(trial / "citations.npz")
        calibrate(filter(is_held_out, [*corpus_pages(data), *extra_pages(data)]), trial, out)
    material = gather(data, seed)
    fit_finder(material, out, seed)
    teach_parts(material, data, fit_parts(material, seed, TEACHER), out, seed)
