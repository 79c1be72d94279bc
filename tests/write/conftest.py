"""Profiles of invented people, built by hand so that these tests do not depend on extraction."""

import io

import pytest

from extractor import Author, Person, Profile, Publication, Source, write_profiles
from extractor.resolve.coauthors import link_authors

PAGE = """🔭 Inés Varga
Associate Professor, Université de Valmont, 2021 to now
Postdoc, Northfield Observatory, 2018-2021
PhD in Physics, Lakeside Institute, 2018, with Jon Berg and Ada Lindqvist
MD, Harbor Medical School, 2010

I. Varga, J. Berg. DNA & RNA at 5% of $10. Journal of Cold Things 12(3), 101–119, 2020.
Warm rooms in winter (with Jon Berg and Li Wen), Workshop on Rooms, 2022.
Early Career Prize, 2019
Teaching: Optics
A line that nobody could parse
"""
HOSTILE = (
    '=1+1 </script><script>window.ran=1</script><img src=x onerror="window.ran=1"><!-- '
    "}{ \\input{x} 100% [bold]\x1b[2J\x9b\x00\x07\u202e\u2028\r\nER  - \n@book{x, \ud800"
)


def _stated(words, confidence=0.95):
    start = PAGE.index(words)
    return {"confidence": confidence, "evidence": [{"start": start, "end": start + len(words), "text": words}]}


@pytest.fixture
def varga():
    lines = PAGE.splitlines()
    profile = Profile(
        text=PAGE,
        source={"id": "pages/varga.txt", "kind": "homepage", "language": "en"},
        person={"name": "Inés Varga", "given": "Inés", "family": "Varga", "phones": ["+1 555 0100"]}
        | _stated("Inés Varga"),
        affiliations=[
            {"id": "a1", "role": "Postdoc", "organization": "Northfield Observatory", "rank": "postdoc"}
            | {"dates": {"start": "2018", "end": "2021"}, **_stated(lines[2])},
            {"id": "a2", "role": "Associate Professor", "organization": "Université de Valmont", "is_main": True}
            | {"rank": "associate_professor", "dates": {"start": "2021-09", "ongoing": True}, **_stated(lines[1])}
            | {"institution": {"ror": "https://ror.org/00000aa00", "name": "Valmont University", "country": "FR"}},
        ],
        degrees=[
            {"id": "d1", "level": "doctorate", "kind": "professional", "name": "MD", "dates": {"end": "2010"}}
            | {"organization": "Harbor Medical School", **_stated(lines[4], 0.4)},
            {"id": "d2", "level": "doctorate", "kind": "research", "name": "PhD", "field": "Physics"}
            | {"organization": "Lakeside Institute", "advisors": ["Jon Berg", "Ada Lindqvist"]}
            | {"dates": {"end": "2018"}, **_stated(lines[3])},
        ],
        publications=[
            {"id": "p1", "title": "DNA & RNA at 5% of $10", "authors": [{"name": "I. Varga"}, {"name": "J. Berg"}]}
            | {"venue": "Journal of Cold Things", "year": 2020, "date": "2020-03", "type": "article-journal"}
            | {"volume": "12", "issue": "3", "pages": "101–119", "doi": "10.1000/cold_1", **_stated(lines[6])},
            {"id": "p2", "title": "Warm rooms in winter", "authors": [{"name": "Jon Berg"}, {"name": "Li Wen"}]}
            | {"venue": "Workshop on Rooms", "year": 2022, "type": "paper-conference", **_stated(lines[7])},
        ],
        awards=[{"id": "w1", "title": "Early Career Prize", "dates": {"end": "2019"}, **_stated(lines[8])}],
        activities=[{"id": "t1", "kind": "teaching", "title": "Optics", **_stated("Optics")}],
        warnings=[
            {"code": "unparsed_entry", "message": "An entry was not read", "evidence": _stated(lines[10])["evidence"]}
        ],
    )
    link_authors(profile)
    return profile


@pytest.fixture(scope="session")
def filled_with():
    """A profile that has the given text wherever a page can put text."""

    def build(text):
        stated = {"evidence": [{"start": 0, "end": len(text), "text": text}]}
        career = {"organization": text, "advisors": [text], "dates": {"start": "2001", "end": "2005"}, **stated}
        script = "javascript:window.ran=1"
        paper = dict.fromkeys(("title", "venue", "publisher", "volume", "issue", "pages", "doi", "arxiv", "isbn"), text)
        authors = [{"name": text, "coauthor_id": "c1"}, {"name": "Jon Berg", "given": text, "family": text}]
        return Profile(
            text=text,
            source={"id": text, "url": script, "language": text},
            person={"name": text, "aliases": [text], "emails": [text], "orcid": text, **stated}
            | {"links": [{"kind": "other", "url": script}]},
            affiliations=[{"role": text, "is_main": True, **career}],
            degrees=[{"name": text, "level": "doctorate", **career}],
            publications=[{"id": "p1", "authors": authors, "editors": [text], "url": script, **paper, **stated}],
            coauthors=[{"id": "c1", "name": text, "publications": ["p1"]}],
            awards=[{"title": text, **stated}],
            activities=[{"kind": "other", "title": text, **stated}],
            warnings=[{"code": "unparsed_entry", "message": text, **stated}],
        )

    return build


@pytest.fixture
def hostile(filled_with):
    return filled_with(HOSTILE)


@pytest.fixture(scope="session")
def page_of():
    """A profile from its owner's name and its papers, each a dict whose authors are names."""

    def build(owner, *papers, **person):
        publications = [
            Publication(**paper | {"id": f"p{n}", "authors": [Author(name=name) for name in paper.get("authors", [])]})
            for n, paper in enumerate(papers)
        ]
        profile = Profile(
            source=Source(id=f"{owner}.txt"), person=Person(name=owner, **person), publications=publications
        )
        link_authors(profile)
        return profile

    return build


@pytest.fixture(scope="session")
def written():
    def write(profiles, format, **options):
        stream = io.BytesIO()
        write_profiles(profiles, stream, format=format, **options)
        return stream.getvalue().decode()

    return write
