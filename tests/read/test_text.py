"""Characters, and the way back to the original's offsets."""

import pickle
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import LimitError
from extractor.read.text import read_text

CLEAN = "Zoë Müller-Peña\nProfessor of Geophysics, Université de Nordval\n“Fine flows” – 2019\n王小岚 教授，北岭大学"


def source_of(document, words):
    start = document.text.index(words)
    return document.evidence(start, start + len(words)).text


def test_clean_text_is_left_alone():
    document = read_text(CLEAN)
    assert (document.text, document.original, document.starts, document.format) == (CLEAN, CLEAN, None, "text")


@pytest.mark.parametrize(
    "spoiled",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\u2028"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.encode().decode("latin-1"),
        CLEAN.encode().decode("latin-1").encode().decode("latin-1"),
        CLEAN.replace("ü", "Ã¼"),
        CLEAN.replace("”", "â€\ufffd").replace("“", "â€œ"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("phy", "\xadphy\u200b"),
        CLEAN.replace("Professor", "\x1b[1;32mProfessor\x1b[0m"),
        CLEAN.replace("fl", "ﬂ"),
        CLEAN.replace("-", "\u2011"),
        CLEAN.replace("2019", "２０１９"),
        CLEAN.replace("大", "\u2f24"),
        CLEAN.replace("Prof", "\uf0e0Prof"),
        CLEAN.replace("ü", "&uuml;").replace("é", "&#233;").replace("ñ", "&amp;#xF1;"),
    ],
)
def test_spoiled_text_reads_like_clean_text(spoiled):
    document = read_text(spoiled)
    assert document.text == CLEAN
    assert document.original == spoiled
    assert source_of(document, "Nordval") == "Nordval"


@pytest.mark.parametrize(
    "text",
    [
        "R&D; AT&T; x.org/?a=1&copy=2",
        "« CAFÉ » et “CAFÉ” à SÃO PAULO",
        "Fuß– und Maß“",
        "Ito*, Berg*, and Lund** (* equal)",
        "Write to <mira@example.edu> if a <b and c> d",
        "mira_at_example_dot_edu",
    ],
)
def test_what_only_looks_spoiled_stays(text):
    assert read_text(text).text == text


def test_evidence_covers_the_whole_source_of_a_mended_character():
    document = read_text("Dr\r\nRene\u0301 M&uuml;ller, oﬃce")
    assert source_of(document, "René") == "Rene\u0301"
    assert source_of(document, "Mü") == "M&uuml;"
    assert source_of(document, "fice") == "ﬃce"
    assert source_of(pickle.loads(pickle.dumps(document)), "Dr") == "Dr"


def test_stray_tags_in_text_go():
    document = read_text("Mira Okafor studies <i>cold</i> atoms.<br>She teaches too.")
    assert (document.text, document.format) == ("Mira Okafor studies cold atoms.\nShe teaches too.", "text")


def test_too_much_text_is_refused():
    assert read_text("x" * 10, max_chars=10).text == "x" * 10
    with pytest.raises(LimitError, match="limit of 10 characters"):
        read_text("x" * 11, max_chars=10)


PIECES = [
    *"\n \t\f\r*_[]()|#-.,:\\`<>é\u0301\xa0\u200bﬁ王\ud800",
    *(
        "\n\n",
        "  \n",
        "\n   ",
        "\n     * ",
        "**",
        "](http://a.b)",
        "![",
        "&amp;",
        "Ã©",
        "## ",
        "| --- |",
        "1. ",
        " " * 25,
    ),
    *("<b>", "</b>", "<p>", "</p>", "<li>", "<pre>", "<table><td>", "<td>", "of", "Berg", "2019", "word " * 13),
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_offsets_are_true_whatever_the_text(text):
    document = read_text(text)
    assert document.format == "html" or document.original == text
    assert not set(document.text) & set("\r\f\xa0\u200b\ud800")
    spans = [document.locate(index, index + 1) for index in range(len(document.text))]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(document.original) for start, end in spans)
    for character, (start, end) in zip(document.text, spans, strict=True):
        assert character not in "Bgwd9" or document.original[start:end] == character
    assert all(0 <= mark.start <= mark.end <= len(document.text) for mark in document.marks)


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("H´el`ene M¨uller, Universit`a, Boˇskovi´c, Gon¸calves", "Hélène Müller, Università, Bošković, Gonçalves"),
        ("Universit´e de Montr´eal", "Université de Montréal"),
        ("Mira´s page, l´eau qu´il boit, O´Leary, `alpha'", None),
        ("M I R A  O K A F O R\nE D U C AT I O N\nReader", "MIRA OKAFOR\nEDUCATION\nReader"),
        ("M IRA J. O KAFOR\nReader", "MIRA J. OKAFOR\nReader"),
        ("M OKAFOR\nA STUDY OF BEES\nJ R R OKAFOR", None),
    ],
)
def test_letters_that_printing_set_apart_are_joined(printed, meant):
    assert read_text(printed).text == (meant or printed)
