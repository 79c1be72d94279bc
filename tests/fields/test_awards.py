import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.fields.activities import find_activities
from extractor.fields.awards import find_awards
from extractor.read.text import read_text
from extractor.segment.sections import find_sections

SCRAPE = "Mira Okafor " + "I study the growth of frost on cold windows in the northern winter. " * 5
BOTH = [("Frost Medal", "2021"), ("Early Career Award", "2018")]


def awards(page):
    document = read_text(page)
    return find_awards(document, find_sections(document), [])


@pytest.mark.parametrize(
    "page",
    [
        "Awards\n• Frost Medal, 2021\n• Early Career Award (2018)",
        "Awards\n2021: Frost Medal\n2018 Early Career Award",
        "Awards\n\n2021\nFrost Medal\nPolar Society\n\n2018\nEarly Career Award\nTarn College",
        "AWARDS\nFrost Medal      2021\n  Given for work on ice.\nEarly Career Award      2018\n\nMY GARDEN\n• Roses",
        "Awards\nFrost Medal\n2021\nEarly Career Award\n2018",
        "Awards\nPrizes:\n• Received the Frost Medal for “On frost and ice”, 2021\n• Early Career Award, 2018",
        f"{SCRAPE}Honors and Awards Frost Medal, 2021 Early Career Award, Tarn College, 2018",
        f"{SCRAPE}Honors and Awards 2021 Frost Medal 2018 Early Career Award",
        "Mira Okafor is a physicist. She received the Frost Medal in 2021 and the 2018 Early Career Award.",
    ],
)
def test_layouts(page):
    assert [(award.title, award.dates.start) for award in awards(page)] == BOTH


@pytest.mark.parametrize(
    ("line", "title", "organization"),
    [
        ("Travel Grant from the Polar Society, 2019", "Travel Grant", "Polar Society"),
        ("Outstanding Graduate of Northfield University", "Outstanding Graduate", "Northfield University"),
        ("Polar Society, Best Paper Award", "Best Paper Award", "Polar Society"),
        ("Fellow, Polar Society (2015)", "Fellow, Polar Society", "Polar Society"),
        ("Second Prize of 2010 Ice Sculpture Contest", "Second Prize of 2010 Ice Sculpture Contest", None),
        ("2019年获国家奖学金", "国家奖学金", None),
        ("Prix de thèse, Université du Nord, 2019", "Prix de thèse", "Université du Nord"),
    ],
)
def test_title_and_organization(line, title, organization):
    (award,) = awards(f"Awards\n• {line}\n")
    assert (award.title, award.organization) == (title, organization)


def test_other_peoples_awards_are_left():
    assert awards("I am proud that my student Ines Vidal won the Frost Medal in 2021.") == []


def test_an_award_in_prose_and_in_the_list_is_one():
    (award,) = awards("I won the Frost Medal in 2021.\n\nAwards\n• Frost Medal, 2021\n")
    assert len(award.evidence) == 2


PIECES = ["Award", "Reviewer", " ", "\n", "\n\n", "• ", "2019", "-", ", ", "(", ")", "for ", "The", ":", "奖", SCRAPE]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["Awards\n", "Service\n", f"{SCRAPE}Awards: "]), st.lists(st.sampled_from(PIECES)))
def test_evidence_matches_any_list(heading, pieces):
    document = read_text(heading + "".join(pieces))
    regions = find_sections(document)
    for entry in [*find_awards(document, regions, []), *find_activities(document, regions, [])]:
        assert entry.title
        assert [document.original[span.start : span.end] for span in entry.evidence] == [s.text for s in entry.evidence]
