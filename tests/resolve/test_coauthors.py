import pytest

from extractor.records import Author, Evidence, Person, Profile, Publication
from extractor.resolve.coauthors import link_authors


def linked(owner, *lists, aliases=(), lead=""):
    papers = [
        Publication(
            id=f"p{number}",
            title=f"Paper {number}",
            authors=[Author(name=name) for name in names.split("|")],
            evidence=[Evidence(start=0, end=1, text=f"Paper {number} {lead}{names}")],
        )
        for number, names in enumerate(lists)
    ]
    profile = Profile(person=Person(name=owner, aliases=list(aliases)), publications=papers)
    link_authors(profile)
    return profile


def owners(profile):
    return [author.name for paper in profile.publications for author in paper.authors if author.is_owner]


def people(profile):
    return {coauthor.name: coauthor.variants for coauthor in profile.coauthors}


@pytest.mark.parametrize("spelling", ["Okafor, M.", "M. A. Okafor", "Okafor MA", "OKAFOR Mira", "Míra Okafor", "MO"])
def test_the_owner_is_found_in_any_spelling(spelling):
    profile = linked("Mira Okafor", f"Jon Berg|{spelling}")
    assert owners(profile) == [spelling]
    assert list(people(profile)) == ["Jon Berg"]


@pytest.mark.parametrize("spelling", ["A. Ruiz", "Ruiz, A.", "A. Ruiz-Lopez"])
def test_an_owner_with_two_family_names(spelling):
    assert owners(linked("Ana Ruiz López", f"Jon Berg|{spelling}")) == [spelling]


def test_the_owner_is_in_a_list_once():
    profile = linked("Lin Wu", "L. Wu|Lin Wu")
    assert owners(profile) == ["Lin Wu"]
    assert list(people(profile)) == ["L. Wu"]


def test_a_relative_is_not_the_owner():
    assert list(people(linked("Mira Okafor", "M. Okafor|T. Okafor", "T. Okafor|M. Okafor"))) == ["T. Okafor"]


def test_the_owner_may_publish_under_another_given_name():
    assert owners(linked("Bob Lindqvist", "R. Lindqvist|J. Berg", "L. Wu|R. Lindqvist")) == ["R. Lindqvist"] * 2


def test_the_owner_may_publish_in_another_script():
    assert owners(linked("山田花子", "H. Yamada|J. Berg", "L. Wu|H. Yamada", "H. Yamada")) == ["H. Yamada"] * 3


def test_a_steady_partner_in_lists_that_leave_the_owner_out_is_a_coauthor():
    assert owners(linked("Mira Okafor", *["Jon Berg"] * 6, lead="with ")) == []


def test_spellings_of_one_person_are_grouped_under_the_fullest():
    profile = linked("Mira Okafor", "M. Okafor|Berg, J.", "M. Okafor|Jon Berg", "M. Okafor|Berg J")
    (berg,) = profile.coauthors
    assert (berg.name, berg.variants) == ("Jon Berg", ["Berg, J.", "Jon Berg", "Berg J"])
    assert berg.publications == ["p0", "p1", "p2"]
    author = profile.publications[0].authors[1]
    assert (author.given, author.family, author.coauthor_id) == ("J.", "Berg", berg.id)


def test_an_abbreviation_that_fits_two_people_joins_neither():
    profile = linked("Mira Okafor", "Mira Okafor|Jon Berg", "Mira Okafor|Jana Berg", "Mira Okafor|J. Berg")
    assert list(people(profile)) == ["Jon Berg", "Jana Berg", "J. Berg"]


def test_two_names_on_one_paper_are_two_people():
    assert len(linked("Mira Okafor", "Mira Okafor|Jon Berg|J. Berg").coauthors) == 2


def test_a_consortium_is_a_coauthor_with_no_given_name():
    author = linked("Mira Okafor", "Okafor M|Cold Atom Consortium").publications[0].authors[1]
    assert author.coauthor_id
    assert author.given is None


def test_filtering_the_papers_keeps_the_ids():
    profile = linked("Mira Okafor", "Mira Okafor|Jon Berg", "Mira Okafor|Lin Wu")
    kept = profile.coauthors[1]
    del profile.publications[0]
    link_authors(profile)
    assert profile.coauthors == [kept]
