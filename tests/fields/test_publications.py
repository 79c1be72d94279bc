import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor import extract

TOP = "Mira Okafor\nAssistant Professor, Northfield University\n\n"
TITLES = [
    "Trapping cold atoms in warm rooms",
    "A simple model of noise in optical clocks",
    "Why do magnetic lattices lose their memory?",
]
LAYOUTS = {
    "apa": "Okafor, M., & Berg, J. ({year}). {title}{stop} Journal of Quiet Physics, 12(3), 45-67.",
    "ieee": '[{n}] M. Okafor and J. Berg, "{title}," Journal of Quiet Physics, vol. 12, no. 3, pp. 45-67, {year}.',
    "vancouver": "{n}. Okafor M, Berg J. {title}{stop} Journal of Quiet Physics. {year};12(3):45-67.",
    "chicago": "Okafor, Mira, and Jon Berg. {year}. “{title}{stop}” Journal of Quiet Physics 12 (3): 45-67.",
    "block": "{title}\nMira Okafor*, Jon Berg\nJournal of Quiet Physics, {year}\n[pdf] [code]\n",
    "title first": "  • {title}{stop} Mira Okafor and Jon Berg. Journal of Quiet Physics, {year}. (Best Paper Award)",
    "with": "{title} (with Jon Berg)\nJournal of Quiet Physics, {year}\nWe show that the effect is small but lasts.\n",
}


def read(text):
    profile = extract(text)
    return profile.publications, profile.warnings


def listing(layout):
    entries = (
        LAYOUTS[layout].format(n=n, title=title, stop="." * (title[-1] != "?"), year=2024 - n)
        for n, title in enumerate(TITLES, 1)
    )
    return f"{TOP}Publications\n\n" + "\n".join(entries) + "\n"


def one(entry):
    """The entry, read below three others."""
    papers = read(f"{listing('apa')}{entry}\n")[0]
    assert len(papers) == 4
    return papers[3]


def wrapped(text):
    return "\n".join(textwrap.fill(line, 72, subsequent_indent="    ") for line in text.split("\n"))


@pytest.mark.parametrize(
    "scrape", [str, wrapped, lambda text: " ".join(text.split())], ids=["lines", "wrapped", "flat"]
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_papers(layout, scrape):
    text = scrape(listing(layout))
    papers, warnings = read(text)
    assert [paper.title for paper in papers] == TITLES
    assert [paper.year for paper in papers] == [2023, 2022, 2021]
    assert {paper.venue for paper in papers} == {"Journal of Quiet Physics"}
    assert all("Berg" in paper.authors[-1].name and len(paper.authors) == 2 - (layout == "with") for paper in papers)
    assert all(text[e.start : e.end] == e.text for paper in papers for e in paper.evidence)
    assert not warnings


@pytest.mark.parametrize("layout", ["apa", "ieee", "vancouver", "chicago"])
def test_volume_issue_and_pages(layout):
    papers = read(listing(layout))[0]
    assert {(p.volume, p.issue, p.pages, p.type, p.status) for p in papers} == {
        ("12", "3", "45-67", "article-journal", "published")
    }


def test_a_list_needs_no_heading():
    assert [paper.title for paper in read(listing("ieee").replace("Publications\n", ""))[0]] == TITLES


def test_a_chapter():
    paper = one(
        "Okafor, M. (2019). Lasers for the patient. In P. Roth & L. Wu (Eds.), Handbook of cold things (pp. 11-30)."
        " Oxford: Lakeside Press. ISBN 978-0-306-40615-7"
    )
    assert (paper.venue, paper.publisher, paper.pages) == ("Handbook of cold things", "Lakeside Press", "11-30")
    assert (paper.editors, paper.isbn, paper.type) == (["P. Roth", "L. Wu"], "9780306406157", "chapter")


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("arXiv preprint arXiv:2103.01234.", {"arxiv": "2103.01234", "type": "article", "status": "preprint"}),
        ("Quiet Letters, 4, 1-9. https://doi.org/10.1000/xyz.12", {"doi": "10.1000/xyz.12", "venue": "Quiet Letters"}),
        ("Quiet Letters, 4, 1-9. ISSN 0378-5955", {"issns": ["0378-5955"]}),
        ("Submitted to Journal of Loud Physics.", {"venue": "Journal of Loud Physics", "status": "submitted"}),
        ("To appear in Journal of Loud Physics.", {"venue": "Journal of Loud Physics", "status": "accepted"}),
        ("Manuscript in preparation.", {"venue": None, "status": "in_progress", "type": "manuscript"}),
        ("PhD thesis, Northfield University.", {"publisher": "Northfield University", "type": "thesis"}),
        ("US Patent 9,123,456.", {"type": "patent"}),
        ("In Proceedings of the 9th Conference on Slow Light (CSL).", {"type": "paper-conference"}),
    ],
)
def test_identifiers_type_and_status(ending, expected):
    paper = one(f"Okafor, M. (2020). Lasers for the patient experimenter. {ending}")
    assert paper.title == "Lasers for the patient experimenter"
    assert {key: getattr(paper, key) for key in expected} == expected


def test_a_date_is_as_precise_as_the_page():
    assert (
        one('M. Okafor, "Lasers for the patient," Quiet Letters, vol. 4, pp. 1990-1999, March 2018.').date == "2018-03"
    )


@pytest.mark.parametrize("authors", ["Okafor, M., Wu, L., et al.", "Okafor, M., ... & Wu, L."])
def test_a_shortened_author_list(authors):
    paper = one(f"{authors} (2020). Lasers for the patient experimenter. Quiet Letters, 4, 1-9.")
    assert [author.name for author in paper.authors] == ["Okafor, M.", "Wu, L."]
    assert paper.authors_truncated


def test_a_venue_tag_gives_the_venue_and_the_year():
    entries = (f"[ICSL'2{n}] {title}\nMira Okafor, Jon Berg\n" for n, title in enumerate(TITLES))
    papers = read(f"{TOP}Publications\n\n" + "\n".join(entries))[0]
    assert [(p.title, p.venue, p.year) for p in papers] == [(t, "ICSL", 2020 + n) for n, t in enumerate(TITLES)]


def test_a_year_heading_holds_until_the_next():
    first, second, third = (f"{title}\nMira Okafor, Jon Berg\nJournal of Quiet Physics\n" for title in TITLES)
    papers = read(f"{TOP}Publications\n\n2024\n\n{first}\n{second}\n2021\n\n{third}")[0]
    assert [paper.year for paper in papers] == [2024, 2024, 2021]


def test_a_paper_listed_twice_is_one_with_both_places():
    paper, *others = read(listing("apa") + listing("ieee").replace(TOP, "\nSelected "))[0]
    assert (len(others), len(paper.evidence)) == (2, 2)


def test_a_conference_version_and_a_journal_version_are_two():
    assert one(f"Okafor, M., & Berg, J. (2022). {TITLES[0]}. In Conference on Slow Light.").title == TITLES[0]


def test_links_of_an_html_page_give_the_address_and_the_doi():
    items = "".join(
        f'<li><a href="https://doi.org/10.1000/p{n}">{title}</a><br><a href="https://example.org/jon">Jon Berg</a>,'
        " Mira Okafor<br><i>Journal of Quiet Physics</i>, 2020</li>"
        for n, title in enumerate(TITLES)
    )
    papers = read(f"<html><body><h1>Mira Okafor</h1><h2>Publications</h2><ul>{items}</ul></body></html>")[0]
    assert [(p.doi, p.url) for p in papers] == [(f"10.1000/p{n}", f"https://doi.org/10.1000/p{n}") for n in range(3)]


@pytest.mark.parametrize(
    ("heading", "item"),
    [
        ("News", 'May 2023: Our paper "{}" was accepted to ICSL 2023!'),
        ("Invited Talks", "{}, Lakeside Institute, May 2023"),
        ("Students", "Jon Berg, PhD 2021. Thesis: {}"),
        ("Teaching", "PHYS 301: {}, Fall 2022"),
    ],
)
def test_other_lists_hold_no_papers(heading, item):
    assert read(f"{TOP}{heading}\n\n" + "\n".join(map(item.format, TITLES)))[0] == []


def test_a_citation_without_a_title_is_warned_of():
    entry = "M. Okafor, J. Berg and L. Wu, Phys. Rev. A 12, 345 (2019)."
    papers, warnings = read(f"{listing('block')}\n{entry}\n")
    assert [paper.title for paper in papers] == TITLES
    assert [(warning.code, warning.evidence[0].text) for warning in warnings] == [("unparsed_entry", entry)]


def test_a_paper_with_a_thousand_authors():
    names = ", ".join(f"{chr(65 + n % 26)}. Berg{chr(97 + n // 26 % 26)}{chr(97 + n // 676)}" for n in range(1000))
    assert len(one(f'{names}, "Lasers for the patient experimenter," Quiet Letters, 2020.').authors) == 1000


@pytest.mark.parametrize("seed", range(6))
def test_a_long_list_of_names_that_are_no_known_words_is_kept_whole(seed):
    dice, syllables = random.Random(seed), [first + second for first in "bdgklmnprstv" for second in "aeiou"]
    words = ["".join(dice.choices(syllables, k=3)).title() for _ in range(800)]
    names = ", ".join(f"{given} {family}" for given, family in zip(words[::2], words[1::2], strict=True))
    paper = one(f"{names} and Mira Okafor. A study of frost on cold mirrors. Journal of Quiet Physics, 12(3), 2020.")
    assert len(paper.authors) == 401


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from([*listing("apa").split(" "), *listing("block").split("\n"), "\n", "(", "《"]), max_size=60)
)
def test_evidence_matches_any_text(pieces):
    text = " ".join(pieces)
    papers, warnings = read(text)
    assert all(text[e.start : e.end] == e.text for found in [*papers, *warnings] for e in found.evidence)
    assert all(paper.title and 0 <= paper.confidence <= 1 for paper in papers)
