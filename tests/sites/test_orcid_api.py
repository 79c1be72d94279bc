"""ORCID's own records, in JSON and XML."""

import gzip
import io
import json
import tarfile
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import InputError
from extractor.read.items import iter_items, read_item
from extractor.read.text import read_text
from extractor.records import Profile
from extractor.sites.orcid import read_orcid


def value(text):
    return {"value": text}


def post(kind, role, start, end=None, **organization):
    summary = {
        "role-title": role,
        "start-date": {"year": value(start), "month": value("09"), "day": None},
        "end-date": end and {"year": value(end)},
        "organization": {"name": "Elm University", "address": {"city": "Oslo", "country": "NO"}, **organization},
    }
    return {"affiliation-group": [{"summaries": [{f"{kind}-summary": summary}]}]}


def work(title, index):
    doi = {"external-id-type": "doi", "external-id-value": "10.1000/a1", "external-id-relationship": "self"}
    return {
        "display-index": index,
        "title": {"title": value(title)},
        "journal-title": value("Optics"),
        "type": "journal-article",
        "publication-date": {"year": value("2020")},
        "external-ids": {"external-id": [doi]},
    }


ROR = {"disambiguated-organization-identifier": "https://ror.org/0abcdef12", "disambiguation-source": "ROR"}
RECORD = {
    "orcid-identifier": {"path": "0000-0002-1825-0097"},
    "person": {
        "name": {"given-names": value("Åsa"), "family-name": value("Løvik Berg"), "credit-name": None},
        "emails": {"email": [{"email": "asa@example.no"}]},
        "keywords": {"keyword": [{"content": "bees, wasps"}]},
    },
    "activities-summary": {
        "educations": post("education", "PhD in Ecology", "2012", "2016"),
        "employments": post("employment", "Lecturer", "2020", **{"disambiguated-organization": ROR}),
        "works": {"group": [{"work-summary": [work("BEES & WASPS", "0"), work("Bees & wasps", "1")]}]},
    },
}
PAGE = """Åsa Løvik Berg
https://orcid.org/0000-0002-1825-0097
Activities
Employment (1)
Elm University: Oslo, NO
2020-09 to present | Lecturer
Employment
Source: Self-asserted source
Åsa Løvik Berg
Education and qualifications (1)
Elm University: Oslo, NO
2012-09 to 2016 | PhD in Ecology
Education
Source: Self-asserted source
Åsa Løvik Berg
Works (1)
Bees & wasps
Optics
2020 | Journal article
DOI: 10.1000/a1
Source: Self-asserted source
Åsa Løvik Berg
"""


def as_xml(name, part):
    if isinstance(part, list):
        return "".join(as_xml(name, each) for each in part)
    if isinstance(part, dict) and "value" not in part:
        inner = "".join(as_xml(key, each) for key, each in part.items())
        return inner if name == "summaries" else f"<common:{name}>{inner}</common:{name}>"
    return f"<common:{name}>{escape(part['value'] if isinstance(part, dict) else part)}</common:{name}>" if part else ""


XML = as_xml("record", RECORD).replace(">", ' xmlns:common="http://www.orcid.org/ns/common">', 1)


def read(document):
    return read_orcid(document, lambda prose: Profile())


def facts(profile):
    entries = (*profile.affiliations, *profile.degrees, *profile.publications)
    return [entry.model_dump(exclude={"confidence", "evidence", "institution"}) for entry in entries]


@pytest.mark.parametrize("text", [json.dumps(RECORD), json.dumps(RECORD, indent=2), XML], ids=["line", "json", "xml"])
def test_a_record_gives_what_its_page_gives(text):
    (item,) = iter_items(io.BytesIO(text.encode()), "record")
    profile = read(document := read_item(item))
    assert item.id == "record"
    assert len(facts(profile)) == 3
    assert facts(profile) == facts(read(read_text(PAGE)))
    person = profile.person
    assert (person.given, person.family, person.orcid) == ("Åsa", "Løvik Berg", "0000-0002-1825-0097")
    assert (person.emails, person.interests) == (["asa@example.no"], ["bees", "wasps"])
    assert profile.affiliations[0].institution.ror == "https://ror.org/0abcdef12"
    found = (person, *profile.affiliations, *profile.degrees, *profile.publications)
    for fact, word in zip(found, ("Åsa", "Lecturer", "PhD", "Bees"), strict=True):
        (place,) = fact.evidence
        assert (fact.confidence, word in place.text, document.original[place.start : place.end]) == (
            1,
            True,
            place.text,
        )


def test_the_public_data_file():
    error = '<error:error xmlns:error="http://www.orcid.org/ns/error"><user-message>Locked</user-message></error:error>'
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, text in (("097/a.xml", XML), ("098/b.xml", error)):
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    first, second = iter_items(io.BytesIO(gzip.compress(packed.getvalue())), "2024.tar.gz")
    assert (first.id, read(read_item(first)).person.name) == ("2024.tar.gz:097/a.xml", "Åsa Løvik Berg")
    with pytest.raises(InputError, match="Locked"):
        read_item(second)


@pytest.mark.parametrize("text", [XML[:-20], json.dumps(RECORD)[:-20], '<!DOCTYPE r [<!ENTITY a "b">]>' + XML])
def test_a_record_that_is_cut_off_or_has_entities_is_refused(text):
    with pytest.raises(InputError, match=r"cut off|document type"):
        read_text(text)


def with_any_values(part, draw):
    if draw(st.integers(0, 30)) == 7:
        return draw(st.sampled_from([None, 0, "", "²", "13", [], [[1]], {}, {"value": {}}, "Prof."]))
    if isinstance(part, dict):
        return {key: with_any_values(each, draw) for key, each in part.items()}
    return [with_any_values(each, draw) for each in part] if isinstance(part, list) else part


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.data())
def test_odd_values_still_give_a_valid_record(data):
    profile = read(read_text(json.dumps({key: with_any_values(part, data.draw) for key, part in RECORD.items()})))
    assert Profile.model_validate_json(profile.model_dump_json()) == profile
