"""Train the career tagger."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from extractor.document import Document
from extractor.tag.career import EXTRA_COLUMNS, HEADS
from extractor.tag.tokens import tokenize
from training.career.generate import generated_page, values_by_kind
from training.career.pages import Page, inline_page
from training.career.tags import page_examples, registered_names, varied
from training.network import Example, Settings, fit

SETTINGS = Settings(
    HEADS,
    EXTRA_COLUMNS,
    layers=(1, 0, 2, 0, 1),
    width=80,
    memory=48,
    epochs=40,
    learning_rate=8e-3,
    dropout=0.2,
    word_dropout=0.7,
    weight_decay=0.1,
    head_weights=dict.fromkeys(HEADS, 0.3) | {"entity": 1.0, "reading": 0.6, "current": 0.6},
)
GENERATED, GENERATED_AN_EPOCH = 4000, 450
SWAPPED_KINDS, SWAPPED_SHARE = ("role", "organization", "unit", "field", "place", "advisor"), 0.45
# How often an epoch shows a page of each form: the corpus's pages are the most like what users bring.
SHOWINGS = {"page.txt": 2.0, "flat": 0.7, "html": 1.3, "written": 0.8, "written flat": 0.25}
OTHER_FORMS, WITHOUT_FACTS = 0.25, 0.35


def train_tagger(pages: Sequence[Page], data: Path, path: Path, seed: int, **changes) -> None:
    dice, registered = random.Random(seed), registered_names(data)
    values = values_by_kind([page for page in pages if page.form in SHOWINGS], data, dice)
    stock = defaultdict(list)
    for kind in SWAPPED_KINDS:
        for text in dice.sample(values[kind], min(6000, len(values[kind]))):
            stock[kind].append(tokenize(Document(text, text)).features)
    weighted = [
        (example, SHOWINGS.get(page.form, OTHER_FORMS) * (1 if example.tags["entity"].any() else WITHOUT_FACTS))
        for page in pages
        for example in page_examples(page, registered)
    ]
    for _ in range(GENERATED):
        page = inline_page("generated", "generated", generated_page(values, dice))
        weighted += [(example, GENERATED_AN_EPOCH / GENERATED) for example in page_examples(page, registered)]

    def epoch(dice: random.Random) -> list[Example]:
        shown = [example for example, weight in weighted for _ in range(int(weight + dice.random()))]
        return [varied(example, stock, dice, SWAPPED_SHARE) for example in shown]

    fit(epoch, replace(SETTINGS, **changes), seed).save(path)
