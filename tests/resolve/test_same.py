import pytest

from extractor import Affiliation, Author, DateRange, Degree, Evidence, Person, Profile, Publication
from extractor.resolve.coauthors import link_authors
from extractor.resolve.statements import merge_entries


def job(role, organization, start=None, end=None, ongoing=False, **more):
    dates = DateRange(start=start, end=end, ongoing=ongoing)
    return Affiliation(role=role, organization=organization, dates=dates, confidence=0.9, **more)


def doctorate(organization, end=None, name="PhD", ongoing=False):
    dates = DateRange(end=end, ongoing=ongoing)
    return Degree(level="doctorate", name=name, organization=organization, dates=dates, confidence=0.9)


def paper(**values):
    return Publication(title="Editorial: news from the society", **values)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (job("postdoc", "LU"), job("Postdoctoral Researcher", "Lakeside University", "2019", "2021")),
        (job("Lecturer", "TSE Tarn School of Economics"), job("Lecturer", "Tarn School of Economics (TSE)")),
        (
            job("助教", "北野大学", "2020-04", "2022-03"),
            job("Assistant Professor", "Kitano Univ.", "2020-04", "2022-03"),
        ),
        (job(None, "Lakeside University", "2019"), job("Reader", "Lakeside University", ongoing=True)),
        (doctorate("Université Marie Tarn Lyon I", "2014"), doctorate("Université Lyon 1", "2014")),
        (doctorate("FrostLab", ongoing=True), doctorate("Lakeside University", ongoing=True)),
        (paper(venue="Quiet Letters", year=2020), paper(venue="Quiet Lett.", year=2020, volume="4")),
    ],
)
def test_one_fact(one, other):
    assert len(merge_entries([one, other])) == len(merge_entries([other, one])) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (job("Intern", "Nokia", "2018", "2018"), job("Research Intern", "Nokia", "2019", "2019")),
        (job("Assistant Professor", "Tarn College"), job("Visiting Assistant Professor", "Tarn College")),
        (job("Director", "Tarn College", unit="Frost Centre"), job("Director", "Tarn College", unit="Optics Lab")),
        (job("Lecturer", "Tarn College", "2020", "2022"), job("Lecturer", "Lakeside University", "2020", "2022")),
        (doctorate("Tarn University", "2014"), doctorate("Lakeside University", "2014")),
        (doctorate("Tarn University", "2014"), doctorate("Tarn University", "2014", "MD")),
        (paper(venue="Quiet Letters", year=2020, issue="1"), paper(venue="Quiet Letters", year=2020, issue="2")),
    ],
)
def test_two_facts(one, other):
    assert len(merge_entries([one, other])) == len(merge_entries([other, one])) == 2


@pytest.mark.parametrize(("start", "count"), [(20, 2), (300, 1)])
def test_two_titles_in_one_sentence_are_two_posts_and_a_later_one_is_a_repeat(start, count):
    jobs = [job(role, "Elm University", ongoing=True) for role in ("Regents Professor", "Professor")]
    for each, place in zip(jobs, (0, start), strict=True):
        each.evidence = [Evidence(start=place, end=place + 60, text="")]
    assert len(merge_entries(jobs)) == count


def test_a_merged_fact_has_the_finer_dates_and_all_evidence_and_its_statements_stay_as_they_were():
    places = [Evidence(start=n, end=n + 1, text="x") for n in range(2)]
    stated = [job("Reader", "Tarn", "2019", evidence=places[:1]), job("Reader", "Tarn", "2019-09", evidence=places[1:])]
    (fact,) = merge_entries(stated)
    assert (fact.entry.dates.start, fact.entry.evidence) == ("2019-09", places)
    assert (stated[0].dates.start, stated[0].evidence) == ("2019", places[:1])


@pytest.mark.parametrize(
    ("names", "people"),
    [
        (["Ida Sæther", "Ida Saether"], 1),
        (["Bob Tarnley", "Robert Tarnley", "R. Tarnley"], 1),
        (["Chris Tarnley", "Christopher Tarnley", "Christine Tarnley"], 3),
        (["Dan Tarnley", "Dana Tarnley"], 2),
    ],
)
def test_spellings_of_a_coauthor(names, people):
    papers = [Publication(title=name, authors=[Author(name="Mira Okafor"), Author(name=name)]) for name in names]
    profile = Profile(person=Person(name="Mira Okafor"), publications=papers)
    link_authors(profile)
    assert len(profile.coauthors) == people
