import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from extractor.document import Document
from extractor.tag.career import tag_career
from extractor.tag.network import accumulate
from extractor.tag.spans import Tagged, decode, encode
from extractor.tag.tokens import BLANK_LINE, EDGE, LINE, SPACE, TOUCHING, tokenize

KINDS = ["role", "place"]


def tokens_of(text):
    return tokenize(Document(text, text))


def test_tokens_split_marks_digits_glued_words_and_ideographs():
    assert tokens_of("(Ph.D., UniversityProfessor 2009年 McKay").words == [
        *("(", "Ph", ".", "D", ".", ",", "University", "Professor", "2009", "年", "McKay")
    ]


def test_white_space_becomes_gaps():
    assert tokens_of("a b,\nc\n\n d").column("gap_before").tolist() == [EDGE, SPACE, TOUCHING, LINE, BLANK_LINE]


def test_spans_survive_their_tags():
    spans = [Tagged("role", 0, 1), Tagged("role", 1, 4), Tagged("place", 5, 7)]
    assert decode(np.eye(9, dtype=np.float32)[encode(spans, KINDS, 8)], KINDS) == spans


@settings(derandomize=True, deadline=None)
@given(arrays(np.float32, st.tuples(st.integers(0, 12), st.just(9)), elements=st.floats(0.125, 4, width=32)))
def test_any_probabilities_give_spans_in_order(weights):
    chances = weights**8 / (weights**8).sum(axis=1, keepdims=True)
    edges = [edge for span in decode(chances, KINDS) for edge in (span.first, span.stop - 0.5)]
    assert edges == sorted(edges)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 70), st.integers(0, 999))
def test_the_memory_adds_up_as_it_would_token_by_token(length, seed):
    keep, values = np.random.default_rng(seed).random((2, 2, length, 3), dtype=np.float32)
    expected = values.copy()
    for place in range(1, length):
        expected[:, place] += keep[:, place] * expected[:, place - 1]
    accumulate(keep, values)
    np.testing.assert_allclose(values, expected, rtol=1e-5)


def test_the_spacy_document_holds_the_entities_of_a_page_longer_than_a_block():
    tokens = tokens_of("She is a Lecturer at Cardiff University.\n" * 700 + "The end.")
    tag_career(tokens, None)
    found = [(entity.label_, entity.text) for entity in tokens.doc.ents]
    # Every seam between blocks lies within these; how the tagger reads the page's last lines is another matter.
    assert found[:1380] == [("role", "Lecturer"), ("organization", "Cardiff University")] * 690
