"""Named entities of the owner's career: roles, degrees, fields, organizations, units, places, advisors and theses."""

from dataclasses import dataclass

import numpy as np
import regex
from spacy.language import Language
from spacy.tokens import Doc
from spacy.tokens import Span as Entity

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
    chances: dict[str, Floats]  # by head, for every token of the page


def career_features(tokens: Tokens, owner: str | None) -> Ints:
    """The tokens' features, and whether each is a part of the owner's name."""
    parts = set(regex.findall(r"\p{Han}|\p{L}{2,}", (owner or "").lower()))
    own = [(1 + (word.lower() in parts)) if parts else 0 for word in tokens.words]
    return np.column_stack([tokens.features, np.array(own, dtype=np.int32)])


def stretches(tokens: Tokens) -> list[tuple[int, int]]:
    """The ranges of tokens that can hold a fact: the top of the page, and what is near a telling word."""
    cues = tokens.column("cue")
    wanted = [(0, _PAGE_TOP)]
    for cue, (before, after) in _REACH.items():
        wanted += [
            (place - before, place + after) for place in np.flatnonzero(cues == 2 * CUES.index(cue) + 1).tolist()
        ]
    # A dated line of a list of jobs may have no such word at all.
    listed = np.isin(tokens.column("section"), _CAREER_SECTIONS) & (tokens.column("date") % 2 == 1)
    wanted += [(place - _DATED_REACH, place + _DATED_REACH) for place in np.flatnonzero(listed).tolist()]
    joined: list[tuple[int, int]] = []
    for first, stop in sorted(wanted):
        if joined and first <= joined[-1][1] + _LEAST_GAP:
            first, stop = joined[-1][0], max(stop, joined.pop()[1])
        joined.append((max(first, 0), min(stop, len(tokens))))
    return joined


@Language.component(_COMPONENT)
def _recognize(doc: Doc) -> Doc:
    """Set `doc.ents`, and leave the network's probabilities beside them."""
    tokens, owner, tagger = doc.user_data.pop("request")
    features, ranges = career_features(tokens, owner), stretches(tokens)
    chances = {head: np.zeros((len(tokens), len(labels)), dtype=np.float32) for head, labels in HEADS.items()}
    for table in chances.values():
        table[:, 0] = 1
    for (first, stop), heads in zip(ranges, tagger.predict([features[a:b] for a, b in ranges]), strict=True):
        for head, table in heads.items():
            chances[head][first:stop] = table
    eager = chances["entity"].copy()
    eager[:, 0] *= _RELUCTANCE
    found, places = decode(eager, KINDS), tokens.places.tolist()
    doc.set_ents([Entity(doc, places[span.first], places[span.stop - 1] + 1, span.kind) for span in found])
    doc.user_data.update(chances=chances, entity_chances=[span.chance for span in found])
    return doc


def tag_career(tokens: Tokens, owner: str | None, tagger: Network | None = None) -> CareerTags:
    nlp = pipeline().nlp
    if not nlp.has_pipe(_COMPONENT):
        nlp.add_pipe(_COMPONENT)
    tokens.doc.user_data["request"] = (tokens, owner, tagger or network("career"))
    doc = nlp(tokens.doc)
    chances = doc.user_data.pop("chances")
    entities = [
        Tagged(entity.label_, *tokens.covering(entity.start_char, entity.end_char), chance)
        for entity, chance in zip(doc.ents, doc.user_data.pop("entity_chances"), strict=True)
    ]
    return CareerTags(entities, decode(chances["named"], ["organization"]), chances)
