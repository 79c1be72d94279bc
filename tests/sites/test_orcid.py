import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.read.text import read_text
from extractor.records import Affiliation, Degree, Profile
from extractor.resolve.statements import merge_repeats
from extractor.sites.orcid import read_orcid

ROOT = Path(__file__).parents[2]
PAGES = {path.stem: path.read_text("utf-8") for path in sorted((ROOT / "fixtures/pages").glob("orcid-*.txt"))}
WORDING = ROOT.parent / "shared/orcid/wording.json"
OWN = "Source: Self-asserted source\nAda Lindqvist\n"


def read(text, read_prose=lambda prose: Profile()):
    if profile := read_orcid(read_text(text), read_prose):
        merge_repeats(profile)
    return profile


def when(entry):
    return entry.dates.start, entry.dates.end, entry.dates.ongoing


def test_posts_are_sorted_by_what_they_are_and_merged():
    profile = read(PAGES["orcid-main-content"])
    assert (profile.person.name, profile.person.interests) == ("Ilka Varnhagen", ["glacier dynamics", "remote sensing"])
    assert [(job.role, job.organization, job.unit, *when(job)) for job in profile.affiliations] == [
        ("Assistant Professor", "Northfield University", "Department of Earth Sciences", "2021-09-01", None, True),
        (None, "Polar Survey: Ice, Sea and Air", "Field Operations", "2014", "2014", False),
        ("Postdoctoral Fellow", "University of Eastmoor", "School of Geosciences", "2019-07", "2021-08", False),
        ("Visiting Scientist", "Alpine Research Station", None, "2023-06", "2023-08", False),
    ]
    assert [(d.level, d.name, d.field, d.dates.end, len(d.evidence)) for d in profile.degrees] == [
        ("doctorate", "Ph.D.", "Glaciology", "2019-05", 2),
        ("bachelor", "BSc (Hons)", None, "2013", 1),
    ]
    assert [(award.title, award.dates.start) for award in profile.awards] == [("Early Career Medal", "2020-04")]
    assert [(activity.kind, activity.organization) for activity in profile.activities] == [
        ("membership", "Society for Cold Places"),
        ("funding", "Northern Science Fund"),
        ("other", "Open Ice Archive"),
        ("service", "Journal of ice studies"),
    ]


def test_works():
    profile = read(PAGES["orcid-main-content"])
    article, preprint, chapter, bare = profile.publications
    assert (article.title, article.doi) == ("Meltwater pulses beneath a surging glacier", "10.5555/jis.2023.014")
    assert (article.date, article.issns, len(article.evidence)) == ("2023-02-14", ["1234-5679"], 2)
    assert [author.name for author in article.authors] == ["Varnhagen, I.", "Oyelaran, T.", "Brandvold, S."]
    assert (preprint.arxiv, preprint.status) == ("2208.00001", "preprint")
    assert (chapter.venue, chapter.doi) == ("SPACE: The Handbook of Polar Observation", None)
    assert (chapter.isbn, chapter.authors_truncated) == ("9780306406157", True)
    assert (bare.title, bare.year) == ("A field guide to firn", None)
    assert [(warning.code, "5 of the 62" in warning.message) for warning in profile.warnings] == [
        ("partial_list", True)
    ]


def test_header_and_opened_entries():
    profile = read(PAGES["orcid-opened-french"])
    person, [job], [degree], [article, undated] = (
        profile.person,
        profile.affiliations,
        profile.degrees,
        profile.publications,
    )
    assert (person.name, person.orcid) == ("Maëlle Quillévéré", "0000-0002-1825-0097")
    assert person.aliases == ["Quillévéré, M.", "Maëlle Le Braz", "M. Le Braz"]
    assert (person.emails, profile.source.language) == (["maelle@valbrune.example.org"], "fr")
    assert (job.role, *when(job), len(job.evidence)) == ("Maîtresse de conférences", "2018-09", None, True, 2)
    assert (degree.level, degree.field, degree.location) == ("doctorate", "Chimie marine", "Brest, Bretagne, FR")
    assert (article.venue, article.url, article.authors_truncated) == ("Design", "https://example.org/kelp", False)
    assert [author.name for author in article.authors] == ["Maëlle Quillévéré", "Ronan Tessandier", "Ines Valdemoro"]
    assert (undated.venue, undated.year, profile.warnings) == (None, None, [])


def test_print_view():
    profile = read(PAGES["orcid-print-view"])
    assert (profile.person.name, profile.person.aliases) == ("Tobiah Renquist", ["Toby Renquist"])
    assert [link.kind for link in profile.person.links] == ["orcid", "github"]
    assert [(job.role, job.unit, *when(job)) for job in profile.affiliations] == [
        ("Senior Lecturer", "Biology", "2020-01", None, True),
        ("Research Scientist (Insects)", None, "2016", "2019-12-31", False),
    ]
    assert [(degree.level, degree.field, degree.dates.end) for degree in profile.degrees] == [
        ("doctorate", "Zoology", "2015")
    ]
    assert [(work.title, work.venue, work.doi, work.issns) for work in profile.publications] == [
        ("Homing: what bees remember", "Insect Minds", "10.5555/im.2022.5", ["1234-5679"])
    ]
    assert [award.title for award in profile.awards] == ["Golden Hive Prize"]
    assert ([activity.kind for activity in profile.activities], profile.warnings) == (["funding", "other"], [])


@pytest.mark.parametrize(
    ("heading", "role", "levels", "roles"),
    [
        ("Employment", "Doctoral Researcher", ["doctorate"], []),
        ("Employment", "Medical Doctor", [], ["Medical Doctor"]),
        ("Employment", "Undergraduate Researcher", [], ["Undergraduate Researcher"]),
        ("Employment", "PhD Program Coordinator", [], ["PhD Program Coordinator"]),
        ("Employment", "Visiting PhD student", [], ["Visiting PhD student"]),
        ("Employment", "Engineer (part-time)", [], ["Engineer (part-time)"]),
        ("Education and qualifications", "Postdoc", [], ["Postdoc"]),
        ("Education and qualifications", "Physics, MSc", ["master"], []),
        ("Education and qualifications", "(Physics)", ["other"], []),
    ],
)
def test_the_role_decides_between_job_and_degree(heading, role, levels, roles):
    profile = read(f"{heading} (1)\nElm University: Elm, US\n{role}\n{heading.split()[0]}\n{OWN}")
    assert ([degree.level for degree in profile.degrees], [job.role for job in profile.affiliations]) == (levels, roles)


@pytest.mark.parametrize(
    ("organization", "role", "expected"),
    [
        ("Elm University Faculty of Law", "Reader", ("Elm University", "Faculty of Law")),
        ("Department of Law, Elm University", "Reader", ("Elm University", "Department of Law")),
        ("Elm University", "Reader, School of Law", ("Elm University", "School of Law")),
        ("University of Calder, Baytown", "Reader", ("University of Calder, Baytown", None)),
        ("Elm School of Economics", "Reader", ("Elm School of Economics", None)),
    ],
)
def test_the_organization_is_the_top_level_one(organization, role, expected):
    [job] = read(f"Employment (1)\n{organization}: Baytown, US\n{role}\nEmployment\n{OWN}").affiliations
    assert (job.role, job.organization, job.unit) == ("Reader", *expected)


def test_the_biography_fills_an_empty_list():
    prose = "Ada Lindqvist is an Associate Professor at the University of Eastmoor."

    def read_prose(document):
        assert (document.text, document.title) == (prose, "Ada Lindqvist")
        job = Affiliation(role="Associate Professor", evidence=[document.evidence(20, 39)])
        return Profile(affiliations=[job], degrees=[Degree(name="BSc")])

    degree = f"Education and qualifications (1)\nElm University: Oslo, NO\n2010 to 2014 | PhD\nEducation\n{OWN}"
    profile = read(f"Biography\n{prose}\nActivities\n{degree}", read_prose)
    assert [job.evidence[0].text for job in profile.affiliations] == ["Associate Professor"]
    assert [degree.name for degree in profile.degrees] == ["PhD"]


def test_an_organization_is_never_the_owner():
    work = "{}\n2020 | Journal article\nContributors: {}\nSource: check_circle\nElm University\n"
    shared = work.format("One", "Bo Ekdal; Ada Lindqvist") + work.format("Two", "Lindqvist, A.; Cy Norr")
    assert read(f"Works (2)\n{shared}").person.name == "Ada Lindqvist"
    assert read("Works (1)\n" + work.format("One", "Bo Ekdal; Ada Lindqvist")).person.name is None


def test_a_private_name_stays_private():
    person = read("Works (1)\nOne\n2020 | Book\nContributors: Bo Ekdal\nSource\n:\n0000-0002-1825-0097").person
    assert (person.name, person.orcid) == (None, "0000-0002-1825-0097")


def test_a_record_with_nothing_public():
    text = "Search the ORCID registry\nAda Lindqvist\nhttps://orcid.org/0000-0002-1825-0097\nPersonal information\n"
    assert read(text + "No personal information available").person.name == "Ada Lindqvist"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ada Lindqvist\nhttps://orcid.org/0000-0002-1825-0097\nBiography\nI teach.\nKeywords\nbees",
        "Ada Lindqvist\nWorks (2)\nOn bees, 2019\nOn wasps, 2020\nSource: my notes",
        "Personal information\nAda Lindqvist\nBorn 1980\nEmployment\nElm University",
    ],
)
def test_other_pages_are_left_alone(text):
    assert read(text) is None


@pytest.mark.skipif(not WORDING.exists(), reason="needs ../shared")
@pytest.mark.parametrize("source", ["{source}: {own}\n{name} {via} Scopus", "{source}\n:\n{name} {via} Scopus"])
def test_every_interface_language(source):
    languages = json.loads(WORDING.read_text("utf-8"))
    del languages["_about"]
    for code, tables in languages.items():
        say = {f"{group}.{key}": values[0] for group, table in tables.items() for key, values in table.items()}
        end = source.format(
            source=say["fields.source"],
            own=say["fields.self_asserted_source"],
            name="Ada Lindqvist",
            via=say["fields.via"],
        )
        lines = [
            f"{say['sections.employment']} (1)",
            f"sort {say['noise.sort']}",
            "Elm University: Elm, US",
            f"2020 {say['fields.to']} {say['fields.present']} | Professor (Physics)",
            say["affiliation_types.employment"],
            say["noise.show_more_detail"],
            end,
            f"{say['sections.works']} (1 {say['fields.of']} 51)",
            f"{say['noise.items_per_page']}\n50\n{say['noise.page']} 1 {say['fields.of']} 2",
            "On bees\nInsect Minds",
            f"2019 | {say['work_types.journal-article']}",
            f"{say['fields.part_of']} ISSN: 1234-5679",
            f"{say['fields.version_of']} DOI: 10.5555/other",
            f"{say['fields.contributors']}: Bo Ekdal; Cy Norr {say['fields.et_al']}",
            end,
            f"{say['fields.preferred_source']} ({say['fields.of']} 2)",
        ]
        profile = read("\n".join(lines))
        [job], [work] = profile.affiliations, profile.publications
        assert (profile.person.name, job.role, *when(job)) == ("Ada Lindqvist", "Professor", "2020", None, True), code
        assert (work.title, work.type, work.issns, work.doi) == ("On bees", "article-journal", ["1234-5679"], None), (
            code
        )
        assert ([author.name for author in work.authors], work.authors_truncated) == (["Bo Ekdal", "Cy Norr"], True), (
            code
        )
        assert [warning.code for warning in profile.warnings] == ["partial_list"], code


LINES = sorted({line for page in PAGES.values() for line in page.splitlines()})


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(sorted(PAGES)), st.lists(st.tuples(st.integers(0, 200), st.integers(0, 4), st.sampled_from(LINES)))
)
def test_a_damaged_page_still_gives_true_evidence(name, damages):
    lines = PAGES[name].splitlines()
    for place, length, line in damages:
        lines[place : place + length] = [line]
    document = read_text("\n".join(lines))
    if profile := read_orcid(document, lambda prose: Profile()):
        for entry in [*profile.affiliations, *profile.degrees, *profile.publications, *profile.activities]:
            assert entry.evidence
            assert all(document.original[span.start : span.end] == span.text != "" for span in entry.evidence)
