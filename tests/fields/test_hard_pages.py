"""Kinds of page that are easily misread. None of these is worded like a page that the model was trained on."""

import pytest

from extractor import extract

SCHOLAR = """Ada Quillfeather
Follow
Reader, Cardiff University
Verified email at cardiff.ac.uk - Homepage
Soil ecology Fungi
TITLE
CITED BY
YEAR
Fungal networks under grazed upland pasture
A Quillfeather, I Lantern, S Peng
Soil Biology and Biochemistry 41 (3), 512-519\t230\t2009
Earthworms move spores across field margins
I Lantern, A Quillfeather, S Peng, T Varga, H Moll, ...
Applied Soil Ecology 72 (1), 33-40\t88\t2013
Show more
Co-authors
Ivo Lantern
Professor, Lund University
Verified email at lu.se
"""
PURE = """Ada Quillfeather
Dr
Reader, School of Biosciences, Cardiff University
Research output
Fungal networks under grazed upland pasture
Quillfeather, A. & Lantern, I., 3 Jun 2019, In: Soil Biology and Biochemistry. 41, 3, p. 7012-7025 14 p.
Research output: Contribution to journal › Article › peer-review
Cheap sensors for spore traps
Peng, S. & Quillfeather, A., 2021, International Conference on Sensing Technology. IEEE, 4 p. 9412345
Research output: Chapter in Book/Report/Conference proceeding › Conference contribution
"""


def jobs(profile):
    return [(job.role, job.organization) for job in profile.affiliations]


def test_a_scholar_page():
    profile = extract(SCHOLAR)
    assert jobs(profile) == [("Reader", "Cardiff University")]
    assert [(p.pages, p.year, p.authors_truncated) for p in profile.publications] == [
        ("512-519", 2009, False),
        ("33-40", 2013, True),
    ]


def test_a_pure_page():
    article, conference = extract(PURE).publications
    assert (article.volume, article.issue, article.pages) == ("41", "3", "7012-7025")
    assert (conference.publisher, conference.volume) == ("IEEE", None)


@pytest.mark.parametrize(
    "page",
    [
        "Ada Quillfeather Ph.D., Professor, Biology Department Tulane University Contact: Building 2014, room 7",
        "Ada Quillfeather\n\nI am a Professor at Tulane University. After finishing my PhD, I spent time abroad.",
    ],
)
def test_a_doctorate_is_not_placed_at_the_employer(page):
    profile = extract(page)
    assert [(job.organization, job.dates.start) for job in profile.affiliations] == [("Tulane University", None)]
    assert [degree.organization for degree in profile.degrees] in ([], [None])


@pytest.mark.xfail(strict=True, reason="the model is unsure where the office ends, and leaves it out")
def test_a_rank_and_an_office_with_nothing_between_them_are_two_roles():
    profile = extract(
        "Ada Quillfeather Associate Professor Associate Dean for Graduate Studies Biology Department Tulane University"
    )
    assert [(job.role, job.is_main) for job in profile.affiliations] == [
        ("Associate Professor", True),
        ("Associate Dean for Graduate Studies", False),
    ]


def test_the_city_of_a_book_is_not_its_venue():
    (book,) = extract(
        "乔若兰\n北野大学 教授\n\n著作\n乔若兰, 王立. 冷原子物理导论[M]. 上海: 北野大学出版社, 2016.\n"
    ).publications
    assert (book.title, book.venue, book.publisher, book.year) == ("冷原子物理导论", None, "北野大学出版社", 2016)


def test_roles_under_one_employer():
    roles = ["Staff Engineer, 2020-present", "Senior Engineer, 2017-2020", "Engineer, 2014-2017"]
    profile = extract("\n".join(["Ada Quillfeather\n\nExperience\n\nSiemens, Munich", *roles]))
    assert jobs(profile) == [(line.partition(",")[0], "Siemens") for line in roles]


@pytest.mark.parametrize(
    "page",
    [
        "BIO 301: Soil Ecology, Spring 2021\nInstructor: Prof. Ada Quillfeather, Tulane University\n"
        "Lectures: Tuesday 10-12\nHomework 1 is due on 3 February.\nGrading\nMidterm 40%, final exam 60%",
        "Soil Lab - Members\nAda Quillfeather\nProfessor, Tulane University\nAda got her PhD from Lund University.\n"
        "Ivo Lantern\nPostdoc\nIvo got his PhD from Kyoto University.\nSu Peng\nPhD student\nSu has a BSc from Yale.",
    ],
    ids=["course", "group"],
)
def test_a_page_with_no_owner_gives_an_empty_record(page):
    profile = extract(page)
    assert (profile.person.name, profile.affiliations, profile.degrees) == (None, [], [])
    assert [warning.code for warning in profile.warnings] == ["no_owner"]


@pytest.mark.parametrize(
    "page",
    [
        "<html><head><title>Ada Quillfeather - Home</title></head><body><p>{}</p></body></html>",
        "---\nlayout: page\ntitle: Ada Quillfeather\n---\n\n## About\n\n{}\n",
    ],
    ids=["html", "front matter"],
)
def test_a_name_that_only_the_title_gives(page):
    profile = extract(page.format("I am a Reader at Cardiff University, where I study fungi."))
    (place,) = profile.person.evidence
    assert profile.person.name == place.text == profile.text[place.start : place.end] == "Ada Quillfeather"


@pytest.mark.parametrize(
    ("page", "name", "job", "school"),
    [
        (
            "박서준\n한빛대학교 물리학과 조교수\n\n학력\n2015 북야대학교 물리학 박사\n",
            "박서준",
            ("조교수", "한빛대학교"),
            "북야대학교",
        ),
        (
            "Зорина Вера Павловна\nПрофессор, Томский государственный университет\n\nОбразование\n"
            "2008 — кандидат химических наук, Казанский федеральный университет\n",
            "Зорина Вера Павловна",
            ("Профессор", "Томский государственный университет"),
            "Казанский федеральный университет",
        ),
        (
            "dr Halina Wrzosek\nadiunkt, Uniwersytet Łódzki\n\nWykształcenie\n2016 doktorat, Politechnika Gdańska\n",
            "Halina Wrzosek",
            ("adiunkt", "Uniwersytet Łódzki"),
            "Politechnika Gdańska",
        ),
        (
            "Selin Karataşlı\nDoçent, Ege Üniversitesi\n\nEğitim\nDoktora, Hacettepe Üniversitesi, 2012\n",
            "Selin Karataşlı",
            ("Doçent", "Ege Üniversitesi"),
            "Hacettepe Üniversitesi",
        ),
    ],
    ids=["ko", "ru", "pl", "tr"],
)
def test_other_languages(page, name, job, school):
    profile = extract(page)
    assert (profile.person.name, jobs(profile)) == (name, [job])
    assert [(degree.level, degree.organization) for degree in profile.degrees] == [("doctorate", school)]


def test_initials_without_end_give_no_facts():
    profile = extract("A. B., " * 2800)
    assert (profile.affiliations, profile.degrees, profile.publications) == ([], [], [])


def test_a_range_that_is_wrapped_in_its_column_has_ended():
    profile = extract(
        "Ada Quillfeather\n\nExperience\n\n"
        "09/2021 –   Tulane University. New Orleans, LA\n  present     Assistant Professor\n\n"
        "05/2018 –   Siemens. Munich, Germany\n  08/2018     Research Intern\n"
    )
    assert [(job.dates.start, job.dates.end, job.dates.ongoing) for job in profile.affiliations] == [
        ("2021-09", None, True),
        ("2018-05", "2018-08", False),
    ]


@pytest.mark.parametrize(
    "page",
    [
        "Ada Quillfeather Lecturer, Marine Biology aq4471@tulane.edu < View all people",
        "Ada Quillfeather Research Associate Professor Department of Marine Biology Office: Room 12",
    ],
)
def test_a_title_beside_nothing_but_a_department_is_the_position(page):
    position = extract(page).position
    assert position.role in ("Lecturer", "Research Associate Professor")
    assert "Marine Biology" in (position.unit or position.organization)


def test_a_post_that_has_not_begun_is_not_current():
    profile = extract("Ada Quillfeather\n\nI am an incoming Lecturer at Tulane University, and now a postdoc at Yale.")
    assert [job.role for job in profile.affiliations if job.dates.ongoing] == ["postdoc"]
    assert profile.position.organization == "Yale"
