import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from spacy import displacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from extractor import ExtractorError, UsageError, extract
from extractor.document import Document
from extractor.nlp.decode import decode, encode
from extractor.nlp.features import BLANK_LINE, EDGE, LINE, SPACE, TOUCHING
from extractor.nlp.model import Model, fingerprint, load_model
from extractor.nlp.operations import accumulate
from extractor.nlp.page import Page, make_doc, page_of
from extractor.nlp.tokens import tokenize

PAGE = "Ada Quillfeather\n\nI am a Lecturer at Cardiff University. I received my PhD from Lund University in 2014.\n"


@pytest.fixture
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("profile_tagger")
    pipeline.add_pipe("profile_builder")
    return pipeline


def test_tokens_split_marks_digits_glued_words_and_ideographs():
    assert tokenize("(Ph.D., UniversityProfessor 2009年 McKay NeurIPS").words == [
        *("(", "Ph", ".", "D", ".", ",", "University", "Professor", "2009", "年", "McKay", "NeurIPS")
    ]


def test_white_space_becomes_gaps():
    text = "a b,\nc\n\n d"
    assert Page(Document(text, text)).features["gap_before"].tolist() == [EDGE, SPACE, TOUCHING, LINE, BLANK_LINE]


@settings(derandomize=True, deadline=None)
@given(st.text(" \n\tab,1年") | st.text())
def test_the_doc_holds_any_text_and_leads_back_to_the_tokens(text):
    doc = make_doc(Vocab(), Document(text, text))
    page = page_of(doc)
    assert doc.text == text
    assert [doc[place].text for place in page.doc_places.tolist()] == page.tokens.words


def test_spans_survive_their_tags():
    spans = [(0, 0, 1), (0, 1, 4), (1, 5, 7)]
    assert list(zip(*decode(np.eye(9, dtype=np.float32)[encode(spans, 8)])[:3], strict=True)) == spans


@settings(derandomize=True, deadline=None)
@given(arrays(np.float32, st.tuples(st.integers(1, 12), st.just(9)), elements=st.floats(0.125, 4, width=32)))
def test_any_probabilities_give_spans_in_order(weights):
    found = decode(weights**8 / (weights**8).sum(axis=1, keepdims=True))
    edges = [edge for first, stop in zip(found.firsts, found.stops, strict=True) for edge in (first, stop - 0.5)]
    assert edges == sorted(edges)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 70), st.integers(0, 999))
def test_the_memory_adds_up_as_it_would_token_by_token(length, seed):
    keep, values = np.random.default_rng(seed).random((2, length, 3), dtype=np.float32)
    expected = values.copy()
    for place in range(1, length):
        expected[place] += keep[place] * expected[place - 1]
    accumulate(keep, values)
    np.testing.assert_allclose(values, expected, rtol=1e-5)


@pytest.mark.parametrize("lines", [700, 1700])
def test_every_line_of_a_long_page_is_tagged(nlp, lines):
    doc = nlp("She is a Lecturer at Cardiff University.\n" * lines + "The end.")
    found = [(span.label_, span.text) for span in doc.spans["profile"]]
    assert found == [("role", "Lecturer"), ("organization", "Cardiff University")] * lines


def test_the_components_give_the_record_that_extract_does(nlp):
    doc = nlp(PAGE)
    assert doc._.profile == extract(PAGE)
    assert ("name", "Ada Quillfeather") in [(span.label_, span.text) for span in doc.spans["profile"]]
    assert doc.cats["owner"] > 0.9
    assert "organization" in displacy.render(doc, style="span", options={"spans_key": "profile"}, jupyter=False)


def test_a_doc_can_be_saved_with_its_spans_and_its_record(nlp):
    doc = nlp(PAGE)
    (loaded,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert [span.text for span in loaded.spans["profile"]] == [span.text for span in doc.spans["profile"]]
    assert loaded._.profile == doc._.profile


def test_the_record_follows_the_spans_that_are_in_the_doc(nlp):
    doc = nlp.get_pipe("profile_tagger")(nlp.make_doc(PAGE))
    doc.spans["profile"] = [span for span in doc.spans["profile"] if span.label_ != "degree"]
    profile = nlp.get_pipe("profile_builder")(doc)._.profile
    assert ([job.organization for job in profile.affiliations], profile.degrees) == (["Cardiff University"], [])


def test_the_builder_alone_says_what_it_lacks(nlp):
    with pytest.raises(UsageError, match="needs profile_tagger"):
        nlp.get_pipe("profile_builder")(nlp.make_doc(PAGE))


def test_the_shipped_model_says_how_it_was_made():
    card = load_model().card
    assert isinstance(card["seed"], int)
    assert card["data"]["real_pages"] + card["data"]["held_out_pages"] > 3000
    assert card["features"] == fingerprint()


def test_a_model_refuses_other_features(tmp_path, monkeypatch):
    shipped = load_model()
    Model(shipped.weights, shipped.card).save(tmp_path / "copy.npz")
    monkeypatch.setattr("extractor.nlp.model.cue_lists", lambda: {"role": ["a new word"]})
    with pytest.raises(ExtractorError, match=r"copy\.npz: trained on other features"):
        load_model(tmp_path / "copy.npz")
