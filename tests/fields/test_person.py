import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor import extract

ABOUT = "I am a lecturer at Northfield University. I did my PhD with Jon Berg at the Lakeside Institute."


def person(page):
    return extract(page).person


def ownerless(page):
    return "no_owner" in [warning.code for warning in extract(page).warnings]


@pytest.mark.parametrize(
    ("page", "name"),
    [
        (f"Mira Okafor\n\n{ABOUT}", "Mira Okafor"),
        (f"Home\nResearch\nTeaching\n\nProf. Dr. Joris van der Velde, PhD\n\n{ABOUT}", "Joris van der Velde"),
        (f"Welcome to Mira Okafor's homepage\n\n{ABOUT}", "Mira Okafor"),
        (f"Home News Contact Mira T. Okafor Associate Professor Department of Physics {ABOUT}", "Mira T. Okafor"),
        (f"Hello! My name is Tobiah Wrenfield. {ABOUT}", "Tobiah Wrenfield"),
        (f"About\n\n{ABOUT}\n\n© 2024 Mira Okafor", "Mira Okafor"),
        (f"Tom Harrow, Jr.\nProfessor of Physics\n\n{ABOUT}", "Tom Harrow, Jr."),
        ("Dr. Okafor received her Ph.D. in 1999 under Jon Berg. She joined Northfield University in 2003.", "Okafor"),
        ("乔若兰\n\n副教授\n北野大学物理系\n\n研究方向\n冷原子\n", "乔若兰"),
        (f"乔若兰 (Ruolan Qiao)\n\n{ABOUT}", "Ruolan Qiao"),
        (f"Curriculum Vitae\n\nGRACE FIELD\n12 Baker Street\n\n{ABOUT}", "GRACE FIELD"),
        (f"M IRA O KAFOR\n\n{ABOUT}", "MIRA OKAFOR"),
        (f"M I R A   O K A F O R\n\n{ABOUT}", "MIRA OKAFOR"),
        (f"Mira Okafor          Berlin, Germany\n\n{ABOUT}", "Mira Okafor"),
        (ABOUT, None),
        ("", None),
    ],
)
def test_name(page, name):
    assert person(page).name == name


def test_parts_and_other_names():
    found = person(f"Ruolan (Rose) Qiao (乔若兰)\n\n{ABOUT}")
    assert (found.name, found.given, found.family) == ("Ruolan Qiao", "Ruolan", "Qiao")
    assert found.aliases == ["Rose", "乔若兰"]


def test_an_owner_who_stands_only_among_authors_has_no_name_but_is_no_coauthor():
    lists = [["Berg, J.", "Okafor, M."], ["Okafor, M.", "Tarn, P."], ["Vidal, I.", "Okafor, M."]]
    entries = (f"{', '.join(names)} (2020). On frost in room {n}. Frost Letters.\n" for n, names in enumerate(lists))
    page = "Publications\n" + "".join(entries)
    profile = extract(page)
    assert (profile.person.name, [warning.code for warning in profile.warnings]) == (None, ["unnamed_owner"])
    assert [coauthor.name for coauthor in profile.coauthors] == ["Berg, J.", "Tarn, P.", "Vidal, I."]


def test_contact_details_are_the_owners_alone():
    page = f"""Mira Okafor
Email: firstname at example dot edu
Phone: +44 1632 960587  Fax: +44 1632 960588
https://orcid.org/0000-0002-1825-0097  github.com/miraokafor
Assistant: Paul Tarn, pt7@example.edu

{ABOUT} My research interests include cold atoms, frost growth, and optics.

Students
Ines Vidal, ividal@example.edu

Comments to webmaster@example.edu
"""
    found = person(page)
    assert found.emails == ["mira@example.edu"]
    assert found.phones == ["+44 1632 960587"]
    assert found.orcid == "0000-0002-1825-0097"
    assert [link.kind for link in found.links] == ["orcid", "github"]
    assert found.interests == ["cold atoms", "frost growth", "optics"]
    assert found.confidence >= 0.9
    assert [span.text for span in found.evidence[:2]] == ["Mira Okafor", "firstname at example dot edu"]


def test_links_of_html():
    page = """<html><h1>Mira Okafor</h1><p>I am a student of
    <a href="https://scholar.google.com/citations?user=jon">Jon Berg</a>.</p>
    <p><a href="mailto:mo4@example.edu">Email</a> <a href="files/me.pdf">CV</a>
    <a href="https://scholar.google.com/citations?user=mira">Google Scholar</a></p></html>"""
    found = person(page)
    assert found.emails == ["mo4@example.edu"]
    assert {link.kind: link.url[-9:] for link in found.links} == {"cv": "es/me.pdf", "scholar": "user=mira"}


def test_a_word_glued_to_an_address_is_left_out():
    assert person(f"Mira Okafor\n{ABOUT}\nContact Informationokafor@example.edu").emails == ["okafor@example.edu"]


@pytest.mark.parametrize("opening", ["Research Interests\n", "My research interests include "])
@pytest.mark.parametrize("ending", [", etc.", ", et al.", " and so on", ", among others."])
def test_the_words_that_leave_a_list_open_are_no_interest(opening, ending):
    assert person(f"Mira Okafor\n\n{opening}cold atoms, frost{ending}\n").interests == ["cold atoms", "frost"]


def test_interests_under_a_heading():
    assert person("Mira Okafor\n\nResearch Interests\n• Cold atoms\n• Frost\n").interests == ["Cold atoms", "Frost"]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("404 Not Found\nThe requested URL was not found on this server.", True),
        ("Cold Matter Laboratory\n\nWe study ice. Our group builds cold rooms, and we welcome visitors.", True),
        ("My research is on ice. We grow frost, we melt it, and we measure it with our own tools.", False),
        (ABOUT, False),
        (f"Mira Okafor\n\n{ABOUT}", False),
    ],
)
def test_is_ownerless(page, expected):
    assert ownerless(page) is expected


def test_a_directory_has_no_owner():
    names = ["Mira Okafor", "Jon Berg", "Ines Vidal", "Paul Tarn", "Ute Lindqvist", "Tom Harrow", "Livia Santo"]
    rows = [f"{name}, Associate Professor, {name.split()[1].lower()}@example.edu" for name in names]
    page = "Faculty Directory\n\n" + "\n".join(rows)
    assert ownerless(page)
    assert person(page).emails == []


PIECES = [
    "Mira",
    "Okafor",
    "Dr. ",
    "J.",
    " ",
    "\n",
    "(",
    ")",
    ", ",
    "乔若兰",
    "@",
    "example.edu",
    "s research",
    "is a",
    "©",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(max_size=60))
def test_evidence_matches_any_text(page):
    profile = extract(page)
    found = profile.person
    assert all(profile.text[span.start : span.end] == span.text for span in found.evidence)
    assert found.name is None or found.evidence
