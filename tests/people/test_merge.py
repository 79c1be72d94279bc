"""What one person's pages say together."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import bibtexparser
import jsonschema
import networkx as nx
import pytest

from extractor import PositionBasis, Profile, UsageError, merge_profiles, read_profiles, to_pandas, write_profiles
from extractor.write.formats import FORMATS, TABLE_FORMATS
from extractor.write.jsonl import record_schema

LAKESIDE, HARBOR = "Lakeside University", "Harbor Institute"
ROOMS = {"title": "Cold atoms in warm rooms", "year": 2020, "authors": ["W. Wang", "J. Berg"]}
WIRES = {"title": "Thin wires in thick fog", "year": 2023, "authors": ["Wei Wang", "Jon Berg"]}


def merged(*pages):
    [one], [other] = merge_profiles(pages), merge_profiles(reversed(pages))
    assert one == other
    return one


def career(entries):
    return {(each.organization, each.dates.start, each.dates.end, each.dates.ongoing) for each in entries}


@pytest.fixture
def site(page):
    return [
        page(
            "s/cv.pdf", "WEI WANG", jobs=[("Lecturer", LAKESIDE, "2019-09..")], phd=(HARBOR, "..2015"), papers=[ROOMS]
        ),
        page("s/index.html", jobs=[("Lecturer", LAKESIDE, "2019..")], emails=["ww@lakeside.example"]),
        page("s/papers.html", None, papers=[ROOMS, WIRES], warnings=["unnamed_owner"]),
        page("t/course.html", None, warnings=["no_owner"]),
    ]


def test_each_fact_stands_once_with_the_evidence_of_every_page(site):
    before = [page.model_copy(deep=True) for page in site]
    person = merged(*site[:3])
    assert (person.source.id, person.person.name) == ("s/index.html", "Wei Wang")
    assert [page.id for page in person.pages] == ["s/index.html", "s/cv.pdf", "s/papers.html"]
    [job] = person.affiliations
    assert (job.dates.start, job.is_main) == ("2019-09", True)
    assert {place.page for place in job.evidence} == {"s/index.html", "s/cv.pdf"}
    assert [(paper.id, len(paper.evidence)) for paper in person.publications] == [("p1", 2), ("p2", 1)]
    assert [(each.name, each.publications) for each in person.coauthors] == [("Jon Berg", ["p1", "p2"])]
    assert site == before


def test_a_job_that_one_page_has_ended_is_not_current(page):
    old = page("s/index.html", jobs=[("Postdoc", HARBOR, "2015..")], retrieved="2024-01-01")
    new = page("s/cv.pdf", jobs=[("Postdoc", HARBOR, "2015..2019"), ("Lecturer", LAKESIDE, "2019..")])
    person = merged(old, new)
    assert career(person.affiliations) == {(HARBOR, "2015", "2019", False), (LAKESIDE, "2019", None, True)}
    assert (to_pandas(person, "people").employer[0], person.warnings) == (LAKESIDE, [])


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ({"retrieved": "2020-05-01"}, {"retrieved": "2020-11-01T00:00:00Z"}),
        ({"retrieved": "2020-05-01", "papers": [WIRES]}, {"retrieved": "2021-01-01", "papers": [ROOMS]}),
        ({"papers": [ROOMS]}, {"papers": [WIRES]}),
    ],
)
def test_the_later_page_says_what_is_current(page, earlier, later):
    old = page("s/index.html", jobs=[("Professor", HARBOR, "..")], **earlier)
    person = merged(old, page("s/cv.pdf", jobs=[("Engineer", LAKESIDE, "..")], **later))
    assert career(person.affiliations) == {(HARBOR, None, None, False), (LAKESIDE, None, None, True)}
    assert to_pandas(person, "people").employer[0] == LAKESIDE


def test_a_later_page_ends_no_job_that_the_earlier_holds_beside_its_own(page):
    both = [("Professor", HARBOR, ".."), ("Researcher", LAKESIDE, "..")]
    person = merged(page("s/cv.pdf", jobs=both, papers=[ROOMS]), page("s/index.html", jobs=both[1:], papers=[WIRES]))
    assert [job.dates.ongoing for job in person.affiliations] == [True, True]


@pytest.mark.parametrize("studies", ["2016..", "2016..(2020)", "..(2016)"])
def test_a_doctorate_that_one_page_has_finished_is_not_in_progress(page, studies):
    person = merged(page("s/index.html", phd=(HARBOR, studies)), page("s/cv.pdf", phd=(HARBOR, "..2021")))
    assert [(degree.dates.end, degree.dates.ongoing) for degree in person.degrees] == [("2021", False)]
    assert person.warnings == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"phd": (HARBOR, "..2014")}, {"phd": (HARBOR, "..2015")}),
        ({"jobs": [("Lecturer", LAKESIDE, "2017..")]}, {"jobs": [("Lecturer", LAKESIDE, "2019..")]}),
    ],
)
def test_a_true_conflict_is_one_fact_and_a_warning(page, first, second):
    person = merged(page("s/index.html", **first), page("s/cv.pdf", **second))
    [warning] = person.warnings
    assert (warning.code, {place.page for place in warning.evidence}) == ("contradiction", {"s/index.html", "s/cv.pdf"})
    assert len(person.degrees + person.affiliations) == 1
    assert to_pandas(person, "pages").warnings.tolist() == ["contradiction"] * 2


def test_two_spells_in_one_post_stay_two(page):
    spells = [("Intern", HARBOR, "2015..2015")], [("Intern", HARBOR, "2016..2016")]
    person = merged(page("s/index.html", jobs=spells[0]), page("s/cv.pdf", jobs=spells[1]))
    assert (len(person.affiliations), person.warnings) == (2, [])


def test_the_fullest_citation_wins(page):
    full = ROOMS | {"venue": "Journal of Fog", "volume": "3", "pages": "1-9", "authors": ["Wei Wang", "Jon Berg"]}
    short = ROOMS | {"venue": "J. Fog", "status": "accepted", "url": "https://fog.example/1"}
    [paper] = merged(page("s/index.html", papers=[short]), page("s/cv.pdf", papers=[full])).publications
    assert (paper.venue, paper.pages, paper.url, paper.status) == ("Journal of Fog", "1-9", short["url"], None)
    assert [author.name for author in paper.authors] == full["authors"]


def test_merged_records_can_be_saved_and_merged_with_further_pages(site, tmp_path):
    write_profiles(site[:2], tmp_path / "merged.jsonl", merge=True)
    jsonschema.validate(json.loads((tmp_path / "merged.jsonl").read_bytes()), record_schema())
    [saved] = read_profiles(tmp_path / "merged.jsonl")
    assert merged(saved) == saved == merged(*site[:2])
    assert merged(saved, site[2]) == merged(*site[:3])


def test_tables_count_people_and_join(site):
    people, pages, papers = (to_pandas(site, table) for table in ("people", "pages", "publications"))
    assert people[["name", "employer", "doctorate_year", "page_count", "as_of"]].values.tolist() == [
        ["Wei Wang", LAKESIDE, 2015, 3, "2023"]
    ]
    assert people.warnings.isna().all()
    assert pages[["source_id", "page_id", "name", "warnings"]].fillna("").values.tolist() == [
        ["s/index.html", "s/index.html", "Wei Wang", ""],
        ["s/index.html", "s/cv.pdf", "Wei Wang", ""],
        ["s/index.html", "s/papers.html", "Wei Wang", "unnamed_owner"],
        ["t/course.html", "t/course.html", "", "no_owner"],
    ]
    assert len(papers.merge(people, on="source_id")) == len(papers) == 2
    assert to_pandas(site, "people", merge=False).source_id.tolist() == [page.source.id for page in site]


def test_what_is_made_for_counting_is_merged_by_default(site):
    def written(format, **options):
        write_profiles(site, stream := io.StringIO(), format=format, **options)
        return stream.getvalue()

    assert [len(bibtexparser.parse_string(written("bibtex", merge=m)).entries) for m in (None, False)] == [2, 3]
    assert [len(written("jsonl", merge=m).splitlines()) for m in (None, True)] == [4, 2]
    assert len(list(csv.DictReader(io.StringIO(written("csv", table="people"))))) == 1
    assert [weight for *_, weight in nx.parse_graphml(written("graphml")).edges(data="weight")] == [2]


@pytest.mark.parametrize("format", FORMATS)
def test_a_merged_record_converts_to_every_format(site, format):
    write_profiles(
        merged(*site[:3]), stream := io.BytesIO(), format=format, table="people" if format in TABLE_FORMATS else None
    )
    assert b"Wang" in stream.getvalue() or format == "xlsx"


def test_a_wrong_call_is_explained():
    with pytest.raises(UsageError, match="read_profiles"):
        list(merge_profiles("saved.jsonl"))


def test_a_sites_pages_are_one_record_whose_evidence_is_true():
    command = [sys.executable, "-m", "extractor", Path(__file__).parents[2] / "fixtures/site", "--merge", "-j", "1"]
    [line] = subprocess.run([*command, "--include-text"], capture_output=True, check=True).stdout.splitlines()
    person = Profile.model_validate_json(line)
    text = {page.id: page.text for page in person.pages}
    assert (person.person.name, len(text), len(person.publications)) == ("Ilse Marrow", 3, 3)
    places = [place for entry in person.affiliations + person.degrees + person.publications for place in entry.evidence]
    assert {place.page for place in places} == set(text)
    assert all(text[place.page][place.start : place.end] == place.text for place in places)


ARTICLE = {
    "title": "Utilising lake fog to cool small towns",
    "year": 2020,
    "venue": "J. Fog",
    "type": "article-journal",
}


@pytest.mark.parametrize(
    ("other", "count"),
    [
        ({"year": 2021}, 1),
        ({"venue": "JF", "type": None}, 1),
        ({"year": 2018, "venue": None, "type": "manuscript", "status": "submitted"}, 1),
        ({"title": "Utilizing lake fog to cool small towns"}, 1),
        ({"title": "Utilising lake fog to cool small towns: a field study"}, 1),
        ({"title": "Utilising lake fog to cool small towns II"}, 2),
        ({"title": "Reply to: Utilising lake fog to cool small towns"}, 2),
        ({"title": "Utilising lake fog to cool small farms"}, 2),
        ({"venue": "Workshop on Haze", "type": "paper-conference"}, 2),
        ({"year": 2010}, 2),
    ],
)
def test_a_paper_that_pages_cite_differently_stands_once(page, other, count):
    person = merged(
        page("s/cv.pdf", papers=[ARTICLE | {"volume": "3"}]), page("s/index.html", papers=[ARTICLE | other])
    )
    assert len(person.publications) == count
    assert sum(len(paper.evidence) for paper in person.publications) == 2
    assert (person.publications[0].year, person.publications[0].status) in ((2020, None), (2010, None))


def test_a_job_with_a_lone_year_or_a_shorter_name_is_the_same_job(page):
    full = page("s/cv.pdf", jobs=[("Postdoc", "Université Marie Valmont Brest", "2019..2021")])
    person = merged(full, page("s/index.html", jobs=[("Postdoc", "Université Brest", "2019..2019")]))
    assert ([(job.dates.start, job.dates.end) for job in person.affiliations], person.warnings) == (
        [("2019", "2021")],
        [],
    )


def test_coauthors_are_grouped_over_the_whole(page):
    first = ROOMS | {"authors": ["W. Wang", "Bob Kjær"]}
    person = merged(
        page("s/cv.pdf", papers=[first]), page("s/index.html", papers=[WIRES | {"authors": ["Robert Kjaer"]}])
    )
    assert [(each.name, len(each.publications)) for each in person.coauthors] == [("Robert Kjaer", 2)]


def test_of_pages_whose_ages_cannot_be_told_the_higher_rank_is_the_later(page):
    cv = page("s/cv.pdf", jobs=[("Postdoc", HARBOR, "2019..")])
    person = merged(cv, page("s/index.html", jobs=[("Assistant Professor", LAKESIDE, "..")]))
    assert (person.position.organization, [job.dates.ongoing for job in person.affiliations]) == (
        LAKESIDE,
        [False, True],
    )


def test_a_post_with_no_stated_employer_is_kept_with_what_any_page_knows_of_it(page):
    pages = [page(name, jobs=[("Associate Professor", None, "..")]) for name in ("s/index.html", "s/cv.pdf")]
    pages[1].position.organization, pages[1].position.basis = LAKESIDE, PositionBasis.EMAIL
    position = merged(*pages).position
    assert (position.rank, position.organization, position.basis) == ("associate_professor", LAKESIDE, "email")
    assert {place.page for place in position.evidence} == {"s/index.html", "s/cv.pdf"}
    stated = page("s/about.html", jobs=[("Associate Professor", HARBOR, "..")])
    assert merged(*pages, stated).position.organization == HARBOR
