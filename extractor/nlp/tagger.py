"""Run the network over a page, and write what it says into the page's `Doc`."""

import numpy as np
from spacy.tokens import Doc

from extractor.deadline import check_time
from extractor.nlp.annotation import Annotation, Link, Mention, annotate
from extractor.nlp.decode import decode, tag_count
from extractor.nlp.features import Features
from extractor.nlp.lexicon import Floats
from extractor.nlp.network import Network
from extractor.nlp.page import Page, page_of
from extractor.nlp.pairs import describe_candidates, linkable
from extractor.nlp.scheme import LAYERS, LINK_OUTPUTS, REACH, TRAITS, WHOSE

# A long page goes through in blocks that overlap, so that memory grows slowly.
_BLOCK, _OVERLAP = 6000, 400
# Doubtful mentions are let through, since each entry is later weighed as a whole.
_RELUCTANCE = {"person": 0.3, "career": 0.4, "papers": 1.0, "imprint": 1.0}
_LEAST_LINK, _SURELY_OUTSIDE = 0.05, 7.0


def tag(doc: Doc, network: Network) -> None:
    page = page_of(doc)
    if not len(page.tokens):
        annotate(doc, Annotation([], [], dict.fromkeys(WHOSE, 0.0)))
        return
    state = _encode(network, page.features)
    whose = _softmax(network.whose(state, page.features["gap_before"], len(WHOSE)))[0].tolist()
    found = [mention for layer in LAYERS for mention in _mentions(network, state, layer)]
    mentions, links = _link(network, state, page, linkable(page, found))
    mentions += [mention for mention in found if mention.kind in LAYERS["person"]]
    annotate(doc, Annotation(mentions, links, dict(zip(WHOSE, whose, strict=True))))


def _encode(network: Network, features: Features) -> Floats:
    count = len(features.word_of)
    if count <= _BLOCK + _OVERLAP:
        whole: Floats = network.encode(features, np.arange(count) == 0)
        return whole
    state = np.empty((count, network.width), dtype=np.float32)
    for start in range(0, count, _BLOCK):
        check_time()
        early = min(start, _OVERLAP)
        read = slice(start - early, start + _BLOCK + _OVERLAP)
        used, word_of = np.unique(features.word_of[read], return_inverse=True)
        block = Features(features.words[used], word_of, features.places[:, read])
        state[start : start + _BLOCK] = network.encode(block, np.arange(len(word_of)) == 0)[early : early + _BLOCK]
    return state


def _softmax(scores: Floats) -> Floats:
    # With a row for each label, sums over labels run along whole rows, which NumPy does far quicker.
    raised = scores.T.copy()
    raised -= raised.max(axis=0)
    np.exp(raised, out=raised)
    raised /= raised.sum(axis=0)
    return raised.T


def _sigmoid(scores: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(scores / 2)) / 2
    return chances


def _mentions(network: Network, state: Floats, layer: str) -> list[Mention]:
    kinds = LAYERS[layer]
    scores = network.tags(layer, state, tag_count(len(kinds)))
    scores[:, 0] += np.log(_RELUCTANCE[layer])
    # Most tokens are surely outside every mention. One of them between two others is enough to part those.
    doubtful = (scores > scores[:, :1] - _SURELY_OUTSIDE)[:, 1:].any(axis=1)
    read = np.flatnonzero(doubtful | np.append(False, doubtful[:-1]))
    if not len(read):
        return []
    scores = scores[read]
    scores[~doubtful[read], 0] += _SURELY_OUTSIDE**2
    found = decode(_softmax(scores))
    columns = found.kinds, read[found.firsts], read[found.stops - 1] + 1, found.chances, found.sharpness
    return [Mention(kinds[kind], *rest) for kind, *rest in zip(*(column.tolist() for column in columns), strict=True)]


def _link(network: Network, state: Floats, page: Page, mentions: list[Mention]) -> tuple[list[Mention], list[Link]]:
    if not mentions:
        return [], []
    check_time()
    candidates = describe_candidates(page, mentions)
    states = network.mentions(state, candidates)
    traits = _sigmoid(network.traits(states, len(TRAITS)))
    for number, mention in enumerate(mentions):
        if mention.kind in REACH and mention.kind != "title":
            mentions[number] = mention._replace(traits=dict(zip(TRAITS, traits[number].tolist(), strict=True)))
    chances = _sigmoid(network.links(states, candidates, len(LINK_OUTPUTS))[1])
    kept = np.flatnonzero(chances[:, 0] > _LEAST_LINK)
    columns = candidates.anchors[kept].tolist(), candidates.pieces[kept].tolist(), *chances[kept].T.tolist()
    return mentions, list(map(Link, *columns))
