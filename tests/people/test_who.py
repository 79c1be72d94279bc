"""Which pages are one person's."""

from itertools import permutations

import pytest

from extractor import extract, merge_profiles

ORCID, OTHER_ORCID = "0000-0002-1825-0097", "0000-0001-5109-3700"
ROOMS = {"title": "Cold atoms in warm rooms", "year": 2020, "authors": ["W. Wang", "J. Berg"]}
EMAIL = {"emails": ["wwang@lakeside.example"]}
LAKESIDE, HARBOR = ("Lakeside University", "..2010"), ("Harbor Institute", "..2010")


def people(*pages):
    """The same in every order, to the byte."""
    merged, *others = ([p.model_dump_json() for p in merge_profiles(order)] for order in permutations(pages))
    assert all(other == merged for other in others)
    return sorted(sorted(each.id for each in person.pages) for person in merge_profiles(pages))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"orcid": ORCID}, {"orcid": ORCID, "name": "王伟"}),
        ({"orcid": ORCID, "phd": LAKESIDE}, {"orcid": ORCID, "phd": HARBOR}),
        (EMAIL, {"emails": ["WWang@lakeside.example"], "name": "WANG Wei"}),
        (EMAIL | {"aliases": ["王伟"]}, EMAIL | {"name": "王伟"}),
        (EMAIL | {"name": "Bob Lind"}, EMAIL | {"name": "ROBERT J. LIND"}),
        (EMAIL | {"name": "Ana Ruiz"}, EMAIL | {"name": "Ana Ruiz López"}),
        ({"papers": [ROOMS]}, {"papers": [ROOMS | {"title": "Cold Atoms in Warm Rooms."}], "name": "W. Wang"}),
        ({"papers": [{"title": "Fog", "doi": "10.1/A"}]}, {"papers": [{"title": "On fog", "doi": "10.1/a"}]}),
        ({"phd": LAKESIDE}, {"phd": ("Lakeside Univ.", "2005..2010-06")}),
        ({"url": "https://cs.example/~ww/"}, {"url": "http://www.cs.example/~ww/misc/notes.html"}),
        ({"url": "https://fog.example/"}, {"url": "https://fog.example/files/cv.pdf"}),
        ({"url": "https://cs.example/p?id=7"}, {"url": "https://cs.example/p?id=7"}),
        ({"url": "https://weiwang.example/"}, {"links": [{"kind": "homepage", "url": "http://weiwang.example"}]}),
    ],
)
def test_something_personal_joins_two_pages(page, first, second):
    assert people(page("a", **first), page("b", **second)) == [["a", "b"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {}),
        ({"jobs": [("Professor", "Lakeside University", "..")]},) * 2,
        (EMAIL, EMAIL | {"name": "Jon Berg"}),
        (EMAIL, EMAIL | {"name": "Weiming Wang"}),
        ({"emails": ["cs-office@lakeside.example"]},) * 2,
        ({"emails": ["physics@lakeside.example"], "jobs": [("Lecturer", "Institute of Physics", "..")]},) * 2,
        (EMAIL | {"orcid": ORCID}, EMAIL | {"orcid": OTHER_ORCID}),
        (EMAIL | {"phd": LAKESIDE}, EMAIL | {"phd": HARBOR}),
        (EMAIL | {"phd": LAKESIDE}, EMAIL | {"phd": ("Lakeside University", "..1990")}),
        ({"phd": LAKESIDE}, {"phd": ("Lakeside University", "..2011")}),
        ({"phd": ("University of Valmont, North", "..2010")}, {"phd": ("University of Valmont, South", "..2010")}),
        ({"phd": ("Lakeside University", "..(2030)")},) * 2,
        ({"papers": [ROOMS]}, {"papers": [ROOMS], "name": "Jon Berg"}),
        ({"papers": [{"title": "Editorial", "year": 2020}]},) * 2,
        ({"papers": [ROOMS | {"authors": ["Wei Wang", "W. Wang"]}]},) * 2,
        ({"url": "https://cs.example/people/17"}, {"url": "https://cs.example/people/18"}),
        ({"url": "https://cs.example/people/wang1.html"}, {"url": "https://cs.example/people/wang2.html"}),
        ({"url": "https://cs.example/profile.php?id=7"}, {"url": "https://cs.example/profile.php?id=8"}),
        ({"url": "https://cs.example/~ww/"}, {"url": "https://cs.example/~ww2/"}),
        ({"links": [{"kind": "homepage", "url": "https://cs.example/"}]},) * 2,
    ],
)
def test_a_name_with_nothing_personal_joins_nobody(page, first, second):
    assert people(page("a", **first), page("b", **second)) == [["a"], ["b"]]


def test_an_address_that_others_give_too_is_only_his_whom_it_names(page):
    def group(email):
        return people(page("a", emails=[email]), page("b", emails=[email]), page("c", "Jon Berg", emails=[email]))

    assert group("room12@lakeside.example") == [["a"], ["b"], ["c"]]
    assert group("wang@lakeside.example") == [["a", "b"], ["c"]]


def test_a_page_that_fits_two_people_joins_neither(page):
    assert len(people(page("a", orcid=ORCID, **EMAIL), page("b", orcid=OTHER_ORCID, **EMAIL), page("c", **EMAIL))) == 3
    bergs = [page(name, name, papers=[ROOMS]) for name in ("Jon Berg", "Julia Berg", "J. Berg")]
    assert len(people(*bergs)) == 3


def test_a_chain_of_pages_does_not_join_what_is_kept_apart(page):
    pages = page("a", phd=LAKESIDE, **EMAIL), page("b", papers=[ROOMS], **EMAIL), page("c", papers=[ROOMS], phd=HARBOR)
    assert people(*pages) == [["a", "b"], ["c"]]


@pytest.mark.parametrize(
    ("ids", "count"),
    [
        ("s/a.txt s/b.txt", 1),
        ("s/index.html s/deep/er/notes.html", 1),
        ("s/docs/index.html s/files/cv.pdf", 1),
        ("index.html cv.pdf", 1),
        ("all.zip:s/a.txt all.zip:s/b.txt", 1),
        ("a.txt b.txt", 2),
        ("d/one/index.html d/two/index.html", 2),
        ("d/site1/index.html d/site2/index.html", 2),
        ("d/crawl.jsonl:1 d/crawl.jsonl:2", 2),
        ("./index.html ./index.html#2", 2),
    ],
)
def test_a_folder_may_be_a_site(page, ids, count):
    assert len(people(*map(page, ids.split()))) == count


def test_a_departments_folder_is_no_site(page):
    assert len(people(page("d/a.txt"), page("d/b.txt"), page("d/c.txt", "Jon Berg"))) == 3
    assert len(people(page("d/a.txt", **EMAIL), page("d/b.txt", emails=["wwang2@lakeside.example"]))) == 2
    assert len(people(page("d/a.txt", phd=LAKESIDE), page("d/b.txt", phd=HARBOR), page("d/papers.html", None))) == 3
    jobs = [("Professor", "Lakeside University", "..")], [("Engineer", "Harbor Works", "..")]
    assert len(people(page("d/a.txt", jobs=jobs[0]), page("d/b.txt", jobs=jobs[1]))) == 2


def test_a_page_that_names_nobody_joins_the_owner_who_may_have_written_it(page):
    assert people(
        page("s/index.html"),
        page("s/publications.html", None, papers=[ROOMS]),
        page("s/teaching.html", None, warnings=["no_owner"]),
        page("s/reading.html", None, papers=[ROOMS | {"authors": ["J. Berg"]}]),
    ) == [["s/index.html", "s/publications.html", "s/teaching.html"], ["s/reading.html"]]


def test_a_coauthor_who_was_taken_for_the_owner_does_not_split_a_site(page):
    pages = page("s/index.html"), page("s/cv.pdf"), page("s/papers.html", "J. Berg", confidence=0.5, papers=[ROOMS])
    [person] = merge_profiles(pages)
    assert (person.person.name, [each.name for each in person.coauthors]) == ("Wei Wang", ["J. Berg"])


def test_a_doubtful_name_on_a_page_of_any_name_does_not_split_a_site(page):
    site = page("s/index.html"), page("s/cv.pdf")
    assert len(people(*site, page("s/by-year.html", "Cold Atoms", confidence=0.5, papers=[ROOMS]))) == 1
    job = [("Engineer", "Harbor Works", "..")]
    assert len(people(*site, page("s/jb.html", "Jon Berg", confidence=0.5, jobs=job))) == 3


def test_a_family_name_alone_joins_only_the_pages_of_a_site(page):
    [person] = merge_profiles([page("s/bio.html", "Wang"), page("s/index.html")])
    assert person.person.name == "Wei Wang"
    assert len(people(page("d/a.html", "Wang"), page("d/b.html"))) == 2
    assert len(people(page("s/bio.html", "Wang"), page("s/cv.pdf"), page("s/index.html", "Lin Wang"))) == 3


def test_papers_written_with_others_may_be_the_sites_owners(page):
    evidence = [{"start": 0, "end": 39, "text": "Cold atoms in warm rooms (with J. Berg)"}]
    papers = [ROOMS | {"authors": ["J. Berg"], "evidence": evidence}]
    assert len(people(page("s/index.html"), page("s/publications.html", None, papers=papers))) == 1


def test_pages_that_share_an_id_are_told_apart(page):
    assert people(page("a", **EMAIL), page("a", "Jon Berg"), page("b", "Li Wen")) == [["a"], ["a#2"], ["b"]]


def test_pages_out_of_their_folder_are_known_by_their_menu(page):
    def group(*pages, files=("index.html", "cv.html", "fog.html")):
        links = "".join(f'<li><a href="{name}">{name}</a></li>' for name in files)
        for each in pages:
            each.source.menu = extract(f"<html><nav><ul>{links}</ul></nav><p>{each.source.id}</p></html>").source.menu
        return people(*pages)

    assert group(page("a"), page("b"), page("c", None, papers=[ROOMS]), page("d", None)) == [["a", "b", "c"], ["d"]]
    # A template's menu, a department's, and a hub's.
    assert len(group(page("a"), page("b"), page("c", "Jon Berg"))) == 3
    assert len(group(page("a", emails=["w1@a.example"]), page("b", emails=["w2@b.example"]))) == 2
    assert len(group(page("a"), page("b"), files=("index.html", "faculty.html", "news.html"))) == 2
    assert len(group(page("a"), page("b"), files=("/", "/about", "/search"))) == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("Harbor School of Economics (HSE)", ""), ("HSE Harbor School of Economics", "..2010")),
        (("Université Marie Valmont Brest I", "..2010"), ("Université Brest 1", "..2010")),
    ],
)
def test_a_fuller_name_for_one_university_keeps_nobody_apart(page, first, second):
    assert len(people(page("a", phd=first, **EMAIL), page("b", phd=second, **EMAIL))) == 1
