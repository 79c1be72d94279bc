"""Lines that a scraper or a margin broke."""

import textwrap

import pytest

from extractor.read.text import read_text

PROSE = (
    "I am an Assistant Professor in the Department of Physics at Northfield University, where I lead a group that "
    "studies how cold atoms behave in warm rooms. Before that I was a postdoctoral fellow at the Lakeside Institute "
    "of Technology, working with Jon Berg on clocks that keep time under water. My students and I build instruments "
    "that are small enough to carry and cheap enough to lose, and we publish the plans of all of them."
)

LYNX = """\
                                 Mira Okafor

   I am an Assistant Professor at [1]Northfield University, where I study
   how cold atoms behave in warm rooms. (BUTTON) More
     __________________________________________________________________

Papers

     * Cold Atoms in Warm Rooms: A Study of Clocks That Keep Their Time
       Under Water
       Mira Okafor, Jon Berg, Lena Lund, Tomas Varga and Priya Raghunath
       Journal of Slow Light, 2020 [[2]pdf]
     * Short paper
       Mira Okafor

References

   1. https://example.edu/
   2. https://example.edu/a.pdf
"""


@pytest.mark.parametrize("width", [60, 72, 80, 100])
def test_a_wrapped_paragraph_is_one_line(width):
    wrapped = textwrap.fill(PROSE, width)
    page = "Mira Okafor\nPhysicist\n\n{0}\n\n{0}\n\nPh.D., 2019\nB.Sc., 2014"
    assert read_text(page.format(wrapped)).text == page.format(PROSE)


def test_lynx_is_undone():
    document = read_text(LYNX)
    assert document.text == (
        "Mira Okafor\n\n"
        "I am an Assistant Professor at Northfield University, where I study how cold atoms behave in warm rooms. More"
        "\n\nPapers\n\n"
        "  • Cold Atoms in Warm Rooms: A Study of Clocks That Keep Their Time Under Water\n"
        "    Mira Okafor, Jon Berg, Lena Lund, Tomas Varga and Priya Raghunath\n"
        "    Journal of Slow Light, 2020 [pdf]\n  • Short paper\n    Mira Okafor\n"
    )
    assert [mark.url for mark in document.marks if mark.url] == ["https://example.edu/", "https://example.edu/a.pdf"]
    start = document.text.index("Time Under")
    assert document.evidence(start, start + 10).text == "Time\n       Under"


def test_fragments_are_joined_where_that_is_sure():
    soup = (
        "Biography\nI work at\nNorthfield University\n, advised by\nJon Berg\n.\nPapers\nCold atoms\nLena Lund,\n"
        "Mira Okafor\n*\n, Jon Berg\nmira (at) example.edu\nmira at example dot com\nJun 2019 –\n   \n  Jan 2021"
    )
    assert read_text(soup).text == (
        "Biography\nI work at Northfield University, advised by Jon Berg.\nPapers\nCold atoms\n"
        "Lena Lund, Mira Okafor*, Jon Berg\nmira (at) example.edu\nmira at example dot com\nJun 2019 – Jan 2021"
    )


def test_an_orcid_record_keeps_its_lines():
    record = "https://orcid.org/0000-0002-1825-0097\nWorks (2)\n" + "A study of\nSource\n:\nLena Lund\n, Jon Berg\n" * 2
    assert read_text(record).text == record


def test_a_list_of_long_lines_is_not_taken_for_wrapping():
    page = "".join(
        f"A Study of Cold Atoms in Warm Rooms, Part {part}: Clocks, Lasers and Other Instruments\n"
        "Mira Okafor, Jon Berg, Lena Lund, Tomas Varga, Priya Raghunath, Wei Lan, Ana Sousa\narxiv, 2024\n"
        for part in range(9)
    )
    assert read_text(page).text == page


def job(role, dates):
    return role.ljust(80) + dates + "\n"


CV_START = job("Assistant Professor, Northfield University", "2021 – present") + job("Fellow", "2019 – 2021") * 2


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("instru-", "ments", "instruments"),
        ("laser-", "based clocks", "laser-based clocks"),
        ("Jean-", "Luc Roy", "Jean-Luc Roy"),
        ("pp. 12–", "19", "pp. 12–19"),
        ("https://example.edu/", "atoms.pdf", "https://example.edu/atoms.pdf"),
    ],
)
def test_printed_lines_are_joined_and_dates_stay_apart(end, start, joined):
    entry = "[1] M. Okafor and J. Berg. A long study of cold atoms in warm rooms with "
    assert read_text(f"{CV_START}{entry}{end}\n    {start}\n").text == f"{CV_START}{entry}{joined}\n"


def test_page_numbers_and_running_heads_go_but_the_first_head_stays():
    pages = [f"Mira Okafor, CV\n\n{body}\n\n{number:>40}\n" for number, body in enumerate(["One", "Two", "Three"], 1)]
    assert read_text("\f".join(pages)).text == "Mira Okafor, CV\n\nOne\nTwo\nThree\n"


def test_page_numbers_go_without_form_feeds():
    page = CV_START * 6
    assert read_text(f"{page}\n{'1/2':>90}\n{page}\n{'2/2':>90}\n").text == page * 2


def test_accents_that_tex_set_apart_are_put_back():
    assert read_text("Universit´e de Z¨urich\f").text.strip() == "Université de Zürich"
