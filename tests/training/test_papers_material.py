import json

from extractor.read.text import read_text
from extractor.segment.entries.path import ROLES
from training.papers.corpus import corpus_pages
from training.papers.extra import LABELS
from training.papers.pages import ENTRY, KINDS, from_markup, mark
from training.papers.tags import tagging

PAGE = """Mira Okafor

News
Our paper Trapping cold atoms was accepted!

Publications
Okafor, M., & Berg, J. (2020). Trapping cold atoms. Quiet Letters, 4, 1-9.
"""
LABEL = {
    "title": "Trapping cold atoms",
    "authors": ["Okafor, M.", "Berg, J."],
    "venue": "Quiet Letters",
    "year": 2020,
    "lines": [[4, 4], [7, 7]],
}


def test_labels_are_aligned_in_every_form_and_not_to_news(tmp_path):
    folder = tmp_path / "corpus" / "train" / "fac-01"
    folder.mkdir(parents=True)
    (folder / "page.txt").write_text(PAGE)
    (folder / "flat.txt").write_text(" ".join(PAGE.split()))
    (folder / "labels.json").write_text(json.dumps({"publications": [LABEL]}))
    pages = list(corpus_pages(tmp_path))
    assert len(pages) == 2
    for page in pages:
        (parts,) = page.entries
        assert {kind: page.document.text[start:end] for kind, start, end in parts} == {
            "title": "Trapping cold atoms",
            "authors": "Okafor, M., & Berg, J",
            "venue": "Quiet Letters",
            "date": "2020",
        }
        assert min(part.start for part in parts) == page.document.text.index("Okafor, M.")


def test_tags_say_on_which_side_of_its_title_a_part_stands():
    page = from_markup(
        "", f"1. {ENTRY}{mark('authors', 'Jon Berg')}, {mark('title', 'On cold atoms')}. {mark('venue', 'Heat')}."
    )
    assert page.document.text == read_text("1. Jon Berg, On cold atoms. Heat.").text
    assert [ROLES[tag] for tag in tagging(page).roles] == [
        *["outside"] * 2,
        *["authors<"] * 2,
        *["gap<", "title start", "title", "title end", "gap>", "venue>", "outside"],
    ]


def test_the_committed_labels_hold_offsets_and_tags_only():
    for row in map(json.loads, LABELS.read_text().splitlines()):
        assert row.keys() == {"page", "entries", "unknown"}
        assert all(kind in KINDS and start < end for parts in row["entries"] for kind, start, end in parts)
