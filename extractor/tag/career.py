"""Named entities of the owner's career: roles, degrees, fields, organizations, units, places, advisors and theses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.tokens import Span as Entity

from extractor.document import Span
from extractor.records import SectionKind
from extractor.tag.language import CUES, pipeline
from extractor.tag.network import Floats, Network, network
from extractor.tag.spans import Tagged, decode, span_labels
from extractor.tag.tokens import Ints, Tokens, section_code

KINDS = ("role", "degree", "field", "organization", "unit", "place", "advisor", "thesis")
# Beside the entities, the network says what the step that ties them together needs to know of the wording.
HEADS = {
    "entity": span_labels(KINDS),
    "named": span_labels(["organization"]),  # any organization, whoever's it is
    "reading": ["unrelated", "start", "end", "both"],  # of a date
    "current": ["no", "yes"],
    "marginal": ["no", "yes"],  # a post on which careful readers would differ
    "alone": ["no", "job", "degree"],  # an organization that makes a statement with no role or degree
    "organization_side": ["none", "left", "right", "elsewhere"],
    "date_side": ["none", "left", "right"],
    "head_side": ["left", "right", "both"],  # where the role or degree stands, seen from another piece
    "opening": ["no", "yes"],  # the first piece of a statement
}
EXTRA_COLUMNS = (3,)

# How many tokens are read before and after each kind of telling word.
_REACH = {
    "role": (20, 32),
    "degree": (20, 36),
    "organization": (14, 18),
    "former": (4, 22),
    "current": (8, 14),
    "advisor": (4, 14),
}
_PAGE_TOP, _LEAST_GAP, _DATED_REACH = 50, 6, 24
_CAREER_SECTIONS = [
    section_code(kind) for kind in (SectionKind.EMPLOYMENT, SectionKind.EDUCATION, SectionKind.BIOGRAPHY)
]
# Doubtful entities are let through, since a later model weighs each entry as a whole.
_RELUCTANCE = 0.4
_COMPONENT = "career_ner"


@dataclass(frozen=True)
class CareerTags:
    entities: list[Tagged]
    named: list[Tagged]
    rows: NDArray[np.intp]  # each token's row in `chances`
    chances: dict[str, Floats]  # by head


def career_features(tokens: Tokens, owner: str | None) -> Ints:
    """The tokens' features, and whether each is a part of the owner's name."""
    parts = set(regex.findall(r"\p{Han}|\p{L}{2,}", (owner or "").lower()))
    own = np.fromiter(map(parts.__contains__, map(str.lower, tokens.words)), dtype=np.int32, count=len(tokens))
    return np.column_stack([tokens.features, own + bool(parts)])


def stretches(tokens: Tokens, papers: Sequence[Span] = ()) -> list[tuple[int, int]]:
    """The ranges of tokens that can hold a fact: the page's top, and what is near a telling word outside papers."""
    cues = tokens.column("cue").copy()
    for paper in papers:
        cues[slice(*tokens.covering(*paper))] = 0
    wanted = [(0, _PAGE_TOP)]
    for cue, (before, after) in _REACH.items():
        wanted += [
            (place - before, place + after) for place in np.flatnonzero(cues == 2 * CUES.index(cue) + 1).tolist()
        ]
    # A dated line of a list of jobs may have no such word at all.
    dates, sections = np.flatnonzero(tokens.column("date") % 2).tolist(), tokens.column("section")
    wanted += [(place - _DATED_REACH, place + _DATED_REACH) for place in dates if sections[place] in _CAREER_SECTIONS]
    joined: list[tuple[int, int]] = []
    for first, stop in sorted(wanted):
        if joined and first <= joined[-1][1] + _LEAST_GAP:
            first, stop = joined[-1][0], max(stop, joined.pop()[1])
        joined.append((max(first, 0), min(stop, len(tokens))))
    return joined


@Language.component(_COMPONENT)
def _recognize(doc: Doc) -> Doc:
    """Set `doc.ents`, and leave the network's probabilities beside them."""
    tokens, owner, papers, tagger = doc.user_data.pop("request")
    features, ranges = career_features(tokens, owner), stretches(tokens, papers)
    outputs = tagger.predict_joined([features[first:stop] for first, stop in ranges])
    # The network's rows are the stretches' tokens, with a gap after each stretch; a gap is outside every entity.
    places = np.concatenate([np.arange(first, stop + 1) for first, stop in ranges])
    gaps = np.cumsum([stop - first + 1 for first, stop in ranges]) - 1
    for table in outputs.values():
        table[gaps] = np.arange(table.shape[1]) == 0
    eager = outputs["entity"].copy(order="K")
    eager[:, 0] *= _RELUCTANCE
    eager /= eager.sum(axis=1, keepdims=True)
    found, named = (
        [span._replace(first=int(places[span.first]), stop=int(places[span.stop])) for span in decode(table, kinds)]
        for table, kinds in ((eager, KINDS), (outputs["named"], ["organization"]))
    )
    entities = [Entity(doc, tokens.places.item(s.first), tokens.places.item(s.stop - 1) + 1, s.kind) for s in found]
    doc.set_ents(entities)
    # A token that was not read takes the row of a gap.
    rows = np.full(len(tokens) + 1, gaps[0])
    rows[places] = np.arange(len(places))
    doc.user_data["answer"] = ([span.chance for span in found], named, rows[:-1], outputs)
    return doc


def tag_career(
    tokens: Tokens, owner: str | None, papers: Sequence[Span] = (), tagger: Network | None = None
) -> CareerTags:
    nlp = pipeline().nlp
    if not nlp.has_pipe(_COMPONENT):
        nlp.add_pipe(_COMPONENT)
    tokens.doc.user_data["request"] = (tokens, owner, papers, tagger or network("career"))
    doc = nlp(tokens.doc)
    chances, *rest = doc.user_data.pop("answer")
    entities = [
        Tagged(entity.label_, *tokens.covering(entity.start_char, entity.end_char), chance)
        for entity, chance in zip(doc.ents, chances, strict=True)
    ]
    return CareerTags(entities, *rest)
