from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.read.text import read_text
from extractor.segment.sections import find_sections

PAPER = "Cold atoms in warm rooms. M. Okafor and J. Berg. Frost Letters, 2020."
INTRODUCTION = "I am a lecturer at Northfield University, where I study the growth of frost on cold windows. " * 3


def sections(page):
    document = read_text(page)
    return [(region.kind, document.text[region.body : region.end].strip()) for region in find_sections(document)]


def kinds(page):
    return [kind for kind, _ in sections(page)]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Selected Recent Publications", "publications"),
        ("publications", "publications"),
        ("E DUCATION", "education"),
        ("🎖 Honors & Awards", "awards"),
        ("Grants and Awards", "awards"),
        ("III. Work Experience:", "employment"),
        ("Teaching Experience", "teaching"),
        ("Invited Talks (selected)", "talks"),
        ("Current PhD Students", "people"),
        ("What's New", "news"),
        ("代表性论文", "publications"),
        ("教学工作 Teaching", "teaching"),
        ("受賞歴", "awards"),
        ("Expérience professionnelle", "employment"),
        ("Formación académica", "education"),
        ("Prêmios e distinções", "awards"),
        ("Ausgewählte Veröffentlichungen", "publications"),
        ("Attività didattica", "teaching"),
    ],
)
def test_heading(heading, kind):
    assert sections(f"Mira Okafor\n\n{heading}\n{PAPER}\n") == [("header", "Mira Okafor"), (kind, PAPER)]


@pytest.mark.parametrize("line", ["Research Assistant", "Northfield School of Education", "[Paper]", "2019"])
def test_no_heading(line):
    assert kinds(f"Mira Okafor\n\n{line}\n{PAPER}\n") == ["header"]


def test_subheadings_stay_in_their_section():
    assert kinds(f"Publications\n\nJournal Articles\n{PAPER}\n\nConference\n2019\n{PAPER}\n") == ["publications"]


def test_a_label_inside_an_entry_only_interrupts_the_section():
    page = "Education\nPh.D., Northfield, 2019\nAwards: Frost Medal\nB.Sc., Tarn College, 2014\n"
    assert sections(page)[1:] == [("awards", "Frost Medal"), ("education", "B.Sc., Tarn College, 2014")]


def test_menu_and_footer():
    page = f"Home\nResearch\nTeaching\nPublications\n\n{INTRODUCTION}\n\nPublications\n{PAPER}\n\n© 2024 Mira Okafor"
    assert kinds(page) == ["menu", "header", "publications", "footer"]


def test_the_outline_of_html_ends_a_section():
    page = f"<html><h2>Papers</h2><h3>On frost</h3><p>{PAPER}</p><h2>My garden</h2><p>It has roses.</p></html>"
    assert kinds(page) == ["publications", "other"]


def test_headings_in_a_one_line_scrape():
    page = (
        f"Home Publications Teaching Contact Mira Okafor {INTRODUCTION} "
        "I was a Research Assistant in Pattern Recognition. "
        f"Education Ph.D., Lakeside Institute, 2019 Selected Publications {PAPER} Honors and Awards Frost Medal, 2021"
    )
    assert kinds(page) == ["menu", "header", "education", "publications", "awards"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(["Home", "Awards", "Education:", "News", "© ", "\n", "\n\n", " ", "# ", PAPER, "论文"]))
)
def test_regions_cover_the_text_in_order(pieces):
    document = read_text("".join(pieces))
    regions = find_sections(document)
    assert "".join(document.text[region.start : region.end] for region in regions) == document.text
    assert all(region.start <= region.body <= region.end for region in regions)
    assert all(a.end == b.start for a, b in pairwise(regions))


def test_the_last_item_of_a_short_list_opens_no_section():
    document = read_text("Strengths\nFieldwork\nTeaching\n\nAda Quillfeather\nReader at Cardiff University\n")
    assert "teaching" not in [region.kind for region in find_sections(document)]
