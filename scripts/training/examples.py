"""A labelled page as the network's inputs and the answers that it is to give; and several of them as a batch."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from extractor.nlp.annotation import Annotation, Mention
from extractor.nlp.decode import encode
from extractor.nlp.features import CUES, EDGE, KEY, WORD, Features
from extractor.nlp.page import Page
from extractor.nlp.pairs import Candidates, describe_candidates
from extractor.nlp.scheme import DATE, LAYERS, LINK_OUTPUTS, TRAITS, WHOSE
from extractor.records import SectionKind
from extractor.values.wording import key_words, same_organization
from training.labels import Labelled
from training.mentions import annotation_from, is_doubtful_paper

UNKNOWN = -1  # an answer that teaches nothing
# Headings go unrecognised and words are missing from every list, so none of these may be relied on.
_HIDDEN = {("section", "section_heading"): 0.2, ("cue",): 0.1, ("also_in_mailbox",): 0.2, ("recurrence",): 0.1}
_HIDDEN_SPELLINGS, _HIDDEN_VECTORS = 0.5, 0.08


@dataclass
class Example:
    features: Features
    opens: np.ndarray
    tags: np.ndarray  # a row for each layer
    whose: np.ndarray
    candidates: Candidates | None
    traits: np.ndarray
    links: np.ndarray


def _echoes(page: Page, labelled: Labelled) -> list[Mention]:
    """The other places that name the owner's organizations. Any of them may be the one that a statement implies."""
    text, named = page.tokens.text, labelled.spans("organization")
    taken = bytearray(len(text))
    for tag in labelled.tags:
        taken[tag.start : tag.end] = b"\1" * (tag.end - tag.start)
    found = []
    for name in sorted({text[slice(*span)] for span in named}, key=lambda name: (-len(name), name)):
        start = text.find(name)
        while start >= 0:
            end = start + len(name)
            first, stop = page.tokens.covering(start, end)
            if 1 not in taken[start:end] and first < stop and page.tokens.span(first, stop) == (start, end):
                taken[start:end] = b"\1" * len(name)
                found.append(Mention("organization", first, stop))
            start = text.find(name, end)
    return found


def _tags(page: Page, labelled: Labelled, annotation: Annotation, echoes: list[Mention]) -> np.ndarray:
    count, covering, text = len(page.tokens), page.tokens.covering, page.tokens.text
    tags = np.full((len(LAYERS), count), UNKNOWN)
    rows = dict(zip(LAYERS, tags, strict=True))
    unsure = {mention[:3] for mention in echoes}
    for layer, kinds in LAYERS.items():
        # A group's papers look like anyone's; that they are nobody's own is for the head `whose` to say.
        if layer in labelled.layers and not (labelled.whose == "none" and layer in ("papers", "imprint")):
            own = [mention for mention in annotation.mentions if mention.kind in kinds and mention[:3] not in unsure]
            rows[layer][:] = encode(sorted((kinds.index(m.kind), m.first, m.stop) for m in own), count)

    def leave_open(layer: str, first: int, stop: int) -> None:
        stretch = rows[layer][first:stop]
        stretch[stretch == 0] = UNKNOWN

    for echo in echoes:
        if page.section_at(page.tokens.starts[echo.first]) in (
            SectionKind.HEADER,
            SectionKind.MENU,
            SectionKind.CONTACT,
            SectionKind.FOOTER,
            SectionKind.BIOGRAPHY,
        ):
            leave_open("career", echo.first, echo.stop)
    for tag in labelled.tags:
        for layer in LAYERS if tag.label == "x" else ["person"] if tag.label == "n?" else ():
            leave_open(layer, *covering(tag.start, tag.end))
    for statement in filter(is_doubtful_paper, labelled.statements()):
        start, end = statement.extent
        if page.section_at(start) not in (SectionKind.NEWS, SectionKind.BIOGRAPHY, SectionKind.EDUCATION):
            line = max(text.rfind("\n", 0, start), start - 100), min((text + "\n").find("\n", end), end + 150)
            for layer in ("papers", "imprint"):
                leave_open(layer, *covering(*line))
    return tags


def _decoys(page: Page, labelled: Labelled, dice: random.Random) -> list[Mention]:
    """Other people's organizations, which the network will sometimes take for the owner's."""
    places = np.flatnonzero(page.features["cue"] == 2 * CUES.index("organization") + 1).tolist()
    decoys = []
    for place in dice.sample(places, min(len(places), 2)):
        first, stop = max(place - dice.randint(0, 1), 0), min(place + dice.randint(1, 3), len(page.tokens))
        start, end = page.tokens.span(first, stop)
        if not any(tag.start < end + 30 and start - 30 < tag.end for tag in labelled.tags):
            decoys.append(Mention("organization", first, stop))
    return decoys


def _link_answers(page: Page, annotation: Annotation, candidates: Candidates) -> np.ndarray:
    mentions, links = annotation.mentions, {link[:2]: link[2:] for link in annotation.links}
    names = {
        n: page.tokens.text[slice(*page.tokens.span(*m[1:3]))]
        for n, m in enumerate(mentions)
        if m.kind == "organization"
    }
    employers = {anchor: names[piece] for anchor, piece in links if piece in names}
    dated = {anchor for anchor, piece in links if mentions[piece].kind == "year"}
    pairs = list(zip(candidates.anchors.tolist(), candidates.pieces.tolist(), strict=True))
    offered = {anchor for anchor, piece in pairs if piece in names and (anchor, piece) in links}
    answers = np.full((len(pairs), len(LINK_OUTPUTS)), UNKNOWN, dtype=np.float32)
    for row, (anchor, piece) in enumerate(pairs):
        kind = mentions[piece].kind
        if link := links.get((anchor, piece)):
            answers[row, : 3 if kind == DATE else 1] = link[: 3 if kind == DATE else 1]
        elif (
            piece in names
            and anchor in employers
            and key_words(names[piece])
            and same_organization(names[piece], employers[anchor])
        ):
            answers[row, 0] = UNKNOWN if anchor in offered else 1
        elif not (kind == "year_heading" and anchor in dated):
            answers[row, 0] = 0
    return answers


def obscured(example: Example, dice: random.Random) -> Example:
    """Hiding words teaches the network to read an unseen one from its shape and neighbours."""
    features = Features(example.features.words.copy(), example.features.word_of, example.features.places.copy())
    for names, chance in _HIDDEN.items():
        if dice.random() < chance:
            for name in names:
                features[name][:] = 0
    chances = np.random.default_rng(dice.getrandbits(32)).random(len(features.words))
    features.words[chances < _HIDDEN_SPELLINGS, WORD["spelling"]] = 0
    features.words[chances < _HIDDEN_VECTORS, KEY] = 0
    return replace(example, features=features)


def example_of(labelled: Labelled, dice: random.Random) -> Example | None:
    page = Page(labelled.document)
    if not len(page.tokens):
        return None
    echoes = _echoes(page, labelled)
    extra = [echo for echo in echoes if dice.random() < 0.5] + _decoys(page, labelled, dice) * bool(
        labelled.spans("role")
    )
    annotation = annotation_from(labelled, page, tuple(extra), fill=False)
    tags = _tags(page, labelled, annotation, echoes)
    for decoy in {m[:3] for m in extra} - {m[:3] for m in echoes}:
        tags[list(LAYERS).index("career"), decoy[1] : decoy[2]] = 0
    mentions = [mention for mention in annotation.mentions if mention.kind not in LAYERS["person"]]
    candidates = describe_candidates(page, mentions) if mentions else None
    traits = np.full((len(mentions), len(TRAITS)), UNKNOWN, dtype=np.float32)
    for row, mention in zip(traits, mentions, strict=True):
        known = ({"lone_job": 0, "lone_degree": 0} if mention.kind == "organization" else {}) | dict(mention.traits)
        row[[TRAITS.index(name) for name in known]] = list(known.values())
    links = (
        _link_answers(page, annotation, candidates)
        if candidates
        else np.zeros((0, len(LINK_OUTPUTS)), dtype=np.float32)
    )
    whose = np.array([WHOSE.index(labelled.whose) if labelled.whose else UNKNOWN])
    return Example(page.features, np.arange(len(page.tokens)) == 0, tags, whose, candidates, traits, links)


def _filler(like: Example, count: int) -> Example:
    """Tokens that teach nothing."""
    places = np.zeros((len(like.features.places), count), dtype=like.features.places.dtype)
    features = Features(np.zeros_like(like.features.words[:1]), np.zeros(count, dtype=np.intp), places)
    features["gap_before"][0] = EDGE
    unknown = np.full((len(LAYERS), count), UNKNOWN), np.array([UNKNOWN])
    return Example(features, np.arange(count) == 0, *unknown, None, like.traits[:0], like.links[:0])


def _shifted(parts: Sequence[np.ndarray], sizes: Sequence[int]) -> np.ndarray:
    return np.concatenate([part + shift for part, shift in zip(parts, np.cumsum([0, *sizes]), strict=False)])


def batch_of(examples: Sequence[Example], step: int) -> Example:
    """The pages as one stream, whose length is a multiple of `step`. Those with mentions come first."""
    if short := -sum(len(example.opens) for example in examples) % step:
        examples = [*examples, _filler(examples[0], short)]
    examples = sorted(examples, key=lambda example: example.candidates is None)
    features, linked = [example.features for example in examples], [e.candidates for e in examples if e.candidates]
    tokens, mentions = [len(part.word_of) for part in features], [len(part.firsts) for part in linked]
    candidates = linked and Candidates(
        *(_shifted([getattr(part, name) for part in linked], tokens) for name in ("firsts", "lasts")),
        *(np.hstack([getattr(part, name) for part in linked]) for name in ("opens", "mention_features")),
        *(_shifted([getattr(part, name) for part in linked], mentions) for name in ("anchors", "pieces")),
        np.hstack([part.pair_features for part in linked]),
    )
    return Example(
        Features(
            np.vstack([part.words for part in features]),
            _shifted([part.word_of for part in features], [len(part.words) for part in features]),
            np.hstack([part.places for part in features]),
        ),
        *(np.hstack([getattr(example, name) for example in examples]) for name in ("opens", "tags", "whose")),
        candidates or None,
        *(np.vstack([getattr(example, name) for example in examples]) for name in ("traits", "links")),
    )
