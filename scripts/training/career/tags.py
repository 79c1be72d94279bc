"""A page's statements as the tags of each of the network's heads."""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from extractor.tag.career import HEADS, KINDS, career_features, stretches
from extractor.tag.language import CUES, pipeline
from extractor.tag.spans import Tagged, encode
from extractor.tag.tokens import COLUMN, WORD_COLUMNS, Ints
from training.career.pages import DATES, Page, Piece
from training.network import IGNORED, Example
from training.organizations import organizations

LOWER_CASE, TITLE_CASE, UNCASED = range(8, 12), range(16, 20), 21  # of the column "shape"
NEAR = 45  # tokens; a piece that is further from its head belongs to another sentence
WORD_PART = [*range(1 + len(WORD_COLUMNS)), COLUMN["cue"], COLUMN["pair_before"], COLUMN["pair_after"]]


def registered_names(data: Path) -> set[tuple[str, ...]]:
    split = pipeline().nlp.tokenizer
    names = (name for organization in organizations(data) for name in organization.names if " " in name)
    return {tuple(token.text for token in split(name.split(" (")[0].lower())) for name in names if len(name) > 12}


def _named(page: Page, registered: set[tuple[str, ...]]) -> Ints:
    """Any organization: the labelled ones wherever they stand, and registered ones. Likely others are left open."""
    words = [word.lower() for word in page.tokens.words]
    pieces = [piece for statement in page.statements for piece in statement.pieces if piece.kind == "organization"]
    labelled = {tuple(words[piece.first : piece.stop]) for piece in pieces}
    spans = [Tagged("organization", piece.first, piece.stop) for piece in pieces]
    spans += [
        Tagged("organization", first, first + size)
        for size in range(9, 0, -1)
        for first in range(len(words) - size + 1)
        if (name := tuple(words[first : first + size])) in labelled or (size > 1 and name in registered)
    ]
    tags = encode(spans, ["organization"], len(words))
    cued = (page.tokens.column("cue") == 2 * CUES.index("organization") + 1) & (tags == 0)
    for place in np.flatnonzero(cued):
        around = tags[max(0, place - 3) : place + 5]
        around[around == 0] = IGNORED
    return tags


def page_tags(page: Page, registered: set[tuple[str, ...]]) -> dict[str, Ints]:
    tokens, count = page.tokens, len(page.tokens)
    tags = {head: np.full(count, IGNORED, dtype=np.int32) for head in HEADS}

    def put(head: str, piece: Piece, label: str) -> None:
        tags[head][piece.first : piece.stop] = HEADS[head].index(label)

    def side(piece: Piece, seen_from: Piece) -> str:
        return "left" if piece.first < seen_from.first else "right"

    stated = [piece for statement in page.statements for piece in statement.pieces if not piece.implied]
    entities = sorted((piece for piece in stated if piece.kind in KINDS), key=lambda p: KINDS.index(p.kind))
    tags["entity"] = encode([Tagged(*piece[:3]) for piece in entities], KINDS, count)
    tags["named"] = _named(page, registered)
    tags["reading"][tokens.column("date") > 0] = 0
    for piece in stated:
        put("opening", piece, "no")
        if piece.kind == "organization":
            put("alone", piece, "no")
    sides, used = defaultdict(set), set()
    for statement in page.statements:
        head = statement.head
        near = [p for p in statement.pieces if not p.implied and abs(p.first - head.first) <= NEAR]
        put("current", head, "yes" if statement.current else "no")
        put("marginal", head, "yes" if statement.optional else "no")
        if head.kind == "organization":
            put("alone", head, "degree" if statement.is_degree else "job")
        else:
            employer = next((p for p in statement.pieces if p.kind == "organization"), None)
            put(
                "organization_side",
                head,
                side(employer, head) if employer in near else "elsewhere" if employer else "none",
            )
        put("date_side", head, next((side(p, head) for p in near if p.kind in DATES), "none"))
        if fresh := [piece for piece in near if piece not in used]:
            put("opening", min(fresh, key=lambda piece: piece.first), "yes")
        used.update(near)
        for piece in near:
            if piece.kind in DATES:
                put("reading", piece, piece.kind)
            if piece != head:
                sides[piece].add(side(head, piece))
    for piece, found in sides.items():
        put("head_side", piece, "both" if len(found) > 1 else found.pop())
    return tags


def page_examples(page: Page, registered: set[tuple[str, ...]]) -> list[Example]:
    """The stretches that the tagger would read."""
    if not len(page.tokens):
        return []
    features, tags = career_features(page.tokens, page.owner), page_tags(page, registered)
    return [Example(features[a:b], {head: tags[head][a:b] for head in tags}) for a, b in stretches(page.tokens)]


def _recased(words: Ints, kind: str, replaced_shape: int, dice: random.Random) -> Ints:
    """A role takes the case of the one that it replaces; a name is sometimes one that the lexicon lacks."""
    words = words.copy()
    shapes = words[:, COLUMN["shape"]]
    if kind in ("role", "field") and replaced_shape in LOWER_CASE:
        shapes[np.isin(shapes, TITLE_CASE)] -= TITLE_CASE[0] - LOWER_CASE[0]
    if kind in ("organization", "advisor") and dice.random() < 0.2:
        words[0, [0, COLUMN["word"], COLUMN["pair_after"]]] = 0
    return words


def varied(example: Example, stock: dict[str, list[Ints]], dice: random.Random, share: float) -> Example:
    """The example with a share of its entities swapped for others of their kind, and some features hidden."""
    entity, features = example.tags["entity"], example.features
    numbers, places = np.divmod(entity - 1, 4)
    firsts = np.flatnonzero((entity > 0) & np.isin(places, (0, 3))).tolist()
    lasts = np.flatnonzero((entity > 0) & (places >= 2)).tolist()
    swaps, rows, done = [], [], 0
    for first, last in zip(firsts, [last for last in lasts if firsts and last >= firsts[0]], strict=False):
        kind = KINDS[numbers[first]]
        shape = features[first, COLUMN["shape"]]
        if kind in stock and dice.random() < share and shape < UNCASED and example.tags["marginal"][first] < 1:
            words = _recased(dice.choice(stock[kind]), kind, shape, dice)
            rows += range(done, first)
            swaps.append((len(rows), words, kind, last))
            rows, done = rows + [first] * len(words), last + 1
    rows += range(done, len(entity))
    changed, tags = features[rows], {head: column[rows] for head, column in example.tags.items()}
    for start, words, kind, last in swaps:
        stop = start + len(words)
        changed[start:stop, WORD_PART] = words[:, WORD_PART]
        changed[start + 1 : stop, COLUMN["gap_before"]] = words[1:, COLUMN["gap_before"]]
        changed[start:stop, COLUMN["gap_after"]] = [
            *words[:-1, COLUMN["gap_after"]],
            features[last, COLUMN["gap_after"]],
        ]
        tags["entity"][start:stop] = encode([Tagged(kind, 0, len(words))], KINDS, len(words))
        tags["named"][start:stop] = encode([Tagged(kind, 0, len(words))], [kind], len(words)) * (kind == "organization")
    for column, chance in ((COLUMN["section"], 0.2), (COLUMN["mark"], 0.3), (-1, 0.15)):
        if dice.random() < chance:
            changed[:, column] = 0
    return Example(changed, tags)
