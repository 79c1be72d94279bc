"""The contract in the middle: what is said of a page, held in its `Doc`.

Labels and the network both write it, and `fields/` reads it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Span

from extractor.nlp.page import page_of

SPANS = "profile"  # the key in `doc.spans`
_SCORES, _LINKS = "profile_scores", "profile_links"  # in `doc.user_data`


class Mention(NamedTuple):
    """A half-open range of the page's tokens, of one of the scheme's kinds."""

    kind: str
    first: int
    stop: int
    chance: float = 1.0  # that it is of this kind, and the owner's
    sharpness: float = 1.0  # that it starts and ends just here
    traits: Mapping[str, float] = {}


class Link(NamedTuple):
    """The chance that a piece belongs to an anchor's statement. Both are places in the list of mentions."""

    anchor: int
    piece: int
    chance: float = 1.0
    as_start: float = 0.0  # of a lone date
    as_end: float = 0.0


@dataclass(frozen=True)
class Annotation:
    mentions: Sequence[Mention]
    links: Sequence[Link]
    whose: Mapping[str, float]


def annotate(doc: Doc, annotation: Annotation) -> None:
    """A span's `id` is its place in the scores, counted from 1, so spans may be taken out without harm."""
    places, label = page_of(doc).doc_places.tolist(), doc.vocab.strings.add
    doc.spans[SPANS] = [
        Span(doc, places[mention.first], places[mention.stop - 1] + 1, label(mention.kind), span_id=number)
        for number, mention in enumerate(annotation.mentions, 1)
    ]
    doc.user_data[_SCORES] = [mention[3:] for mention in annotation.mentions]
    doc.user_data[_LINKS] = [tuple(link) for link in annotation.links]
    doc.cats = dict(annotation.whose)


def annotation_of(doc: Doc) -> Annotation:
    """Of the spans that `annotate` put there."""
    spans = sorted((span.id - 1, span.label_, span.start, span.end) for span in doc.spans[SPANS] if span.id)
    edges, scores = page_of(doc).doc_places.searchsorted([span[2:] for span in spans]).tolist(), doc.user_data[_SCORES]
    mentions = [Mention(kind, *edge, *scores[id_]) for (id_, kind, _, _), edge in zip(spans, edges, strict=True)]
    number = {span[0]: place for place, span in enumerate(spans)}
    links = [
        Link(number[anchor], number[piece], *chances)
        for anchor, piece, *chances in doc.user_data[_LINKS]
        if anchor in number and piece in number
    ]
    return Annotation(mentions, links, doc.cats)
