import json

import bibtexparser
import pytest
import rispy
from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle, formatter
from citeproc.source.json import CiteProcJSON
from hypothesis import given, settings
from hypothesis import strategies as st
from pylatexenc.latex2text import LatexNodes2Text

from extractor import PublicationType


@pytest.fixture(scope="session")
def bibtex(written):
    def read(profiles):
        library = bibtexparser.parse_string(written(profiles, "bibtex", merge=False))
        assert not library.failed_blocks
        return [dict(entry.items()) for entry in library.entries]

    return read


def stated(text):
    return [{"start": 0, "end": len(text), "text": text}]


def test_bibtex_fields(varga, bibtex):
    article, talk = bibtex(varga)
    assert article.pop("ID").startswith("varga2020")
    assert article == {
        "ENTRYTYPE": "article",
        "author": "Varga, I. and Berg, J.",
        "title": r"{DNA \& RNA at 5\% of \$10}",
        "journal": "Journal of Cold Things",
        "volume": "12",
        "number": "3",
        "pages": "101--119",
        "year": "2020",
        "month": "mar",
        "doi": "10.1000/cold_1",
    }
    assert (talk["ENTRYTYPE"], talk["booktitle"]) == ("inproceedings", "Workshop on Rooms")


def test_every_field_ends_with_a_comma(varga, written):
    """ORCID refuses a file in which a bare month has none."""
    assert "  month = mar,\n}" in written(varga, "bibtex")


@pytest.mark.parametrize(
    ("title", "expected"),
    [("p < 0.5 > q", "p < 0.5 > q"), ("{0,1} sets", r"\{0,1\} sets"), ("a} {b", "a) (b"), ("~5 x^2", "˜5 xˆ2")],
)
def test_signs_are_written_as_importers_decode_them(page_of, bibtex, title, expected):
    assert bibtex(page_of("Inés Varga", {"title": title}))[0]["title"] == f"{{{expected}}}"


@pytest.mark.parametrize(
    ("paper", "in_bibtex", "in_ris", "in_csl"),
    [
        (
            {"type": "thesis", "venue": "PhD thesis, Uppsala University"},
            {"ENTRYTYPE": "phdthesis", "school": "Uppsala University", "series": None, "type": None},
            {"publisher": "Uppsala University", "type_of_work": "PhD thesis", "secondary_title": None},
            {"publisher": "Uppsala University", "genre": "PhD thesis"},
        ),
        (
            {"type": "thesis", "publisher": "Master's thesis at the University of Texas, Austin"},
            {"ENTRYTYPE": "mastersthesis", "school": "University of Texas, Austin"},
            {"publisher": "University of Texas, Austin"},
            {"publisher": "University of Texas, Austin", "genre": "Master's thesis"},
        ),
        (
            {"type": "report", "venue": "Lakeside Institute, Technical Report 12"},
            {"institution": "Lakeside Institute", "type": "Technical Report 12"},
            {"type_of_reference": "RPRT", "publisher": "Lakeside Institute"},
            {"publisher": "Lakeside Institute"},
        ),
        (
            {"type": "book", "venue": "Harbor Press", "publisher": "Harbor Press"},
            {"publisher": "Harbor Press", "series": None},
            {"publisher": "Harbor Press", "secondary_title": None},
            {"publisher": "Harbor Press", "collection-title": None},
        ),
        (
            {"type": "book", "venue": "Studies in Rooms", "publisher": "Harbor Press"},
            {"publisher": "Harbor Press", "series": "Studies in Rooms"},
            {"secondary_title": "Studies in Rooms"},
            {"publisher": "Harbor Press", "collection-title": "Studies in Rooms"},
        ),
        (
            {"type": "article", "venue": "bioRxiv"},
            {"howpublished": "bioRxiv"},
            {"type_of_reference": "MANSCPT", "publisher": "bioRxiv", "start_page": None},
            {"publisher": "bioRxiv"},
        ),
        ({"venue": "V"}, {"howpublished": "V"}, {"type_of_reference": "MANSCPT"}, {"publisher": "V"}),
    ],
)
def test_what_stands_alone_has_a_publisher_and_no_container(page_of, bibtex, written, paper, in_bibtex, in_ris, in_csl):
    profile = page_of("Inés Varga", {"title": "Rooms", "authors": ["I. Varga"], **paper})
    read = [bibtex(profile), rispy.loads(written(profile, "ris")), json.loads(written(profile, "csl-json"))]
    for (entry,), expected in zip(read, (in_bibtex, in_ris, in_csl | {"container-title": None}), strict=True):
        assert {field: entry.get(field) for field in expected} == expected


def test_ris_tells_zotero_of_a_preprint(page_of, written):
    assert "M2  - type: preprint\n" in written(page_of("Inés Varga", {"title": "T", "type": "article"}), "ris")


def test_special_characters_come_back(page_of, bibtex):
    title = "Café_2 & C# at 5% of $10 \\ in {H2O}"
    (entry,) = bibtex(page_of("Inés Varga", {"title": title}))
    assert LatexNodes2Text().latex_to_text(entry["title"]) == title


@pytest.mark.parametrize(
    ("paper", "authors", "is_noted"),
    [
        ({}, "Varga, Inés", True),
        ({"authors": ["Jon Berg"], "evidence": stated("T (with Jon Berg)")}, "Varga, Inés and Berg, Jon", True),
        ({"authors": ["Berg JA", "Varga I"]}, "Berg, J. A. and Varga, I.", False),
        ({"authors": ["I. Varga"], "authors_truncated": True}, "Varga, I. and others", False),
        ({"authors": ["Jon Berg"], "authors_truncated": True}, "Berg, Jon and others", False),
        (
            {"authors": ["Jon Berg"], "authors_truncated": True, "evidence": stated("T, with Jon Berg et al.")},
            "Varga, Inés and Berg, Jon and others",
            True,
        ),
        ({"authors": ["I. Varga", "Ice and Snow Consortium"]}, "Varga, I. and {Ice and Snow Consortium}", False),
        ({"editors": ["I. Varga"], "type": "book"}, None, False),
        ({"authors": ["李文", "王明"]}, "李, 文 and 王, 明", False),
    ],
)
def test_the_owner_is_added_where_implied(page_of, bibtex, paper, authors, is_noted):
    (entry,) = bibtex(page_of("Inés Varga", {"title": "T", **paper}))
    assert entry.get("author") == authors
    assert ("order is unknown" in entry.get("note", "")) == is_noted


@pytest.mark.parametrize(
    ("paper", "expected"),
    [
        ({"type": "chapter"}, {"ENTRYTYPE": "incollection", "booktitle": "V"}),
        ({"type": "report"}, {"ENTRYTYPE": "techreport", "institution": "V"}),
        ({"type": "thesis"}, {"ENTRYTYPE": "phdthesis", "school": "V", "type": "Thesis"}),
        ({"type": "thesis", "evidence": stated("Rooms. PhD thesis, V")}, {"ENTRYTYPE": "phdthesis", "type": None}),
        ({"type": "thesis", "evidence": stated("Rooms. MSc thesis, V")}, {"ENTRYTYPE": "mastersthesis"}),
        (
            {"type": "article", "arxiv": "2001.00001"},
            {"ENTRYTYPE": "misc", "eprint": "2001.00001", "eprinttype": "arxiv"},
        ),
        ({"type": "article-journal", "issns": ["1234-5679", "2345-6780"]}, {"issn": "1234-5679"}),
        (
            {"type": "article-journal", "status": "submitted"},
            {"ENTRYTYPE": "unpublished", "journal": None, "note": "Submitted to V"},
        ),
        ({}, {"ENTRYTYPE": "misc", "howpublished": "V"}),
    ],
)
def test_entry_types(page_of, bibtex, paper, expected):
    (entry,) = bibtex(page_of("Inés Varga", {"title": "Rooms", "venue": "V", "authors": ["I. Varga"], **paper}))
    assert {field: entry.get(field) for field in expected} == expected


def test_keys_are_unique_and_do_not_depend_on_the_rest_of_the_run(page_of, bibtex):
    papers = [{"title": f"Learning {topic}", "year": 2020, "authors": ["Li Wen", "I. Varga"]} for topic in "ABC"]
    varga, wen = page_of("Inés Varga", *papers), page_of("Li Wen", *papers)
    keys = [entry["ID"] for entry in bibtex([wen, varga, varga])]
    assert len(set(keys)) == 9
    assert bibtex(page_of("Inés Varga", papers[2]))[0]["ID"] == keys[5]


def test_ris(varga, written):
    article, talk = rispy.loads(written(varga, "ris"))
    del article["id"]
    assert article == {
        "type_of_reference": "JOUR",
        "title": "DNA & RNA at 5% of $10",
        "authors": ["Varga, I.", "Berg, J."],
        "secondary_title": "Journal of Cold Things",
        "year": "2020",
        "date": "2020/03",
        "volume": "12",
        "number": "3",
        "start_page": "101",
        "end_page": "119",
        "doi": "10.1000/cold_1",
    }
    assert talk["custom3"] == "Workshop on Rooms"
    assert talk["authors"][0] == "Varga, Inés"
    assert "order is unknown" in talk["notes"][0]


def test_csl_json_renders(varga, page_of, written):
    others = page_of("Li Wen", *({"title": "T", "type": kind, "arxiv": "2001.00001"} for kind in PublicationType))
    items = json.loads(written([varga, others], "csl-json", merge=False))
    assert [item["type"] for item in items] == ["article-journal", "paper-conference", *PublicationType]
    style = CitationStylesStyle("harvard-cite-them-right", validate=False)
    bibliography = CitationStylesBibliography(style, CiteProcJSON(items), formatter.plain)
    bibliography.register(Citation([CitationItem(items[0]["id"])]))
    (reference,) = map(str, bibliography.bibliography())
    for part in ("Varga, I.", "2020", "DNA & RNA at 5% of $10", "Journal of Cold Things", "12(3)", "101–119"):
        assert part in reference


def test_no_papers_make_an_empty_array(written):
    assert json.loads(written([], "csl-json")) == []


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl-json"])
def test_a_script_is_no_link(hostile, written, format):
    assert "javascript:" not in written(hostile, format)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([*'{}\\%@,"=\n\r\0\x85', "@book{a,", "\nER  - \n", " and "]) | st.text(max_size=3)))
def test_no_text_breaks_out_of_its_entry(filled_with, bibtex, written, pieces):
    profiles = [filled_with("x" + "".join(pieces))] * 2
    assert [entry["ENTRYTYPE"] for entry in bibtex(profiles)] == ["misc", "misc"]
    text = written(profiles, "bibtex")
    assert text.count("{") == text.count("}")
    assert len(rispy.loads(written(profiles, "ris", merge=False))) == 2
    assert len(json.loads(written(profiles, "csl-json", merge=False))) == 2
