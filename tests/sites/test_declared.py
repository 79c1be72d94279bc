"""JSON-LD and citation tags."""

import json

import pytest

from extractor.read.text import read_text
from extractor.records import Affiliation, Person, Profile
from extractor.sites.declared import add_declared

MIRA = {
    "@type": "Person",
    "name": "Dr. Mira Okafor",
    "jobTitle": "Reader",
    "worksFor": {"@id": "#elm"},
    "alumniOf": {"name": "Lakeside University"},
    "hasCredential": {"name": "PhD"},
    "email": "mailto:mira@example.edu",
    "sameAs": ["https://orcid.org/0000-0002-1825-0097", "javascript:x"],
}
GRAPH = {"@graph": [MIRA, {"@id": "#elm", "name": "Elm College"}]}
TAGS = {
    "title": "Cold atoms",
    "author": "Okafor, Mira",
    "journal_title": "Optics",
    "publication_date": "2020/5/3",
    "doi": "10.1000/a1",
}


def declared(data=None, tags=(), **known):
    metas = "".join(f'<meta name="citation_{name}" content="{value}">' for name, value in dict(tags).items())
    document = read_text(f'<html>{metas}<script type="application/ld+json">{json.dumps(data)}</script><p>Welcome')
    add_declared(profile := Profile(**known), document)
    assert document.text == "Welcome"
    for fact in (profile.person, *profile.affiliations, *profile.degrees, *profile.publications):
        assert all(document.original[place.start : place.end] == place.text for place in fact.evidence)
    return profile


def test_a_person_fills_what_the_text_did_not_give():
    profile = declared(GRAPH)
    assert (profile.person.name, profile.person.emails) == ("Mira Okafor", ["mira@example.edu"])
    assert (profile.person.orcid, len(profile.person.links)) == ("0000-0002-1825-0097", 1)
    assert [(job.role, job.organization) for job in profile.affiliations] == [("Reader", "Elm College")]
    assert [(degree.level, degree.organization) for degree in profile.degrees] == [("doctorate", "Lakeside University")]
    assert "Elm College" in profile.affiliations[0].evidence[0].text


def test_the_text_is_not_overruled():
    profile = declared(GRAPH, person=Person(name="M. Okafor"), affiliations=[Affiliation(role="Professor")])
    assert (profile.person.name, [job.role for job in profile.affiliations]) == ("M. Okafor", ["Professor"])


@pytest.mark.parametrize(
    ("data", "owner"),
    [
        (GRAPH, "Jon Berg"),
        ([MIRA, MIRA | {"name": "Jon Berg"}], None),
        ({"@type": "BlogPosting", "author": MIRA}, None),
        ({"@graph": [{"@type": "Article", "author": {"@id": "#a"}}, MIRA | {"@id": "#a"}]}, None),
        ({"@type": "Person", "name": [[3]], "@graph": "x", "@id": []}, None),
    ],
)
def test_someone_else_gives_nothing(data, owner):
    assert declared(data, TAGS, person=Person(name=owner)) == Profile(person=Person(name=owner))


def test_citation_tags_give_the_owners_paper():
    (paper,) = declared(tags=TAGS, person=Person(name="Mira Okafor")).publications
    assert (paper.title, paper.venue, paper.date, paper.doi) == ("Cold atoms", "Optics", "2020-05-03", "10.1000/a1")
    assert "Cold atoms" in paper.evidence[0].text


def test_parts_that_latex_takes_from_other_files_are_missed_aloud():
    add_declared(profile := Profile(), read_text(r"\documentclass{a}\begin{document}\input{papers}\end{document}"))
    assert [(warning.code, "papers" in warning.message) for warning in profile.warnings] == [("partial_list", True)]
