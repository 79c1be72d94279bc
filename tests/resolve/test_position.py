import json

import pytest

from extractor import Affiliation, DateRange, Degree, Evidence, Institution, Person, Profile, Registry, Source
from extractor.resolve.complete import complete
from extractor.resolve.refine import refine

COUNTRIES = {"US": "United States", "CA": "Canada", "SE": "Sweden", "DE": "Germany", "CH": "Switzerland"}
COUNTRIES |= {"GB": "United Kingdom", "FR": "France", "ES": "Spain", "CN": "China"}


def organization(id_, names, place, domain="", types="education funder", status="active", **related):
    city, country = place.split(", ")
    first, *others = names.split("|")
    details = {"name": city, "country_code": country, "country_name": COUNTRIES[country]}
    return {
        "id": f"https://ror.org/{id_}",
        "names": [{"value": first, "types": ["ror_display"]}] + [{"value": n, "types": ["label"]} for n in others],
        "locations": [{"geonames_details": details}],
        "links": [{"type": "website", "value": f"https://www.{domain}/"}] if domain else [],
        "types": types.split(),
        "relationships": [
            {"type": kind, "id": f"https://ror.org/{other}", "label": SYSTEMS.get(other, "")}
            for kind, other in related.items()
        ],
        "status": status,
    }


SYSTEMS = {"pell": "Pellam University System", "cald": "University of Calder System"}
RECORDS = [
    organization("elm", "Elmshire University", "Elmton, US", "elm.edu"),
    organization("elmlab", "Tidewater Observatory", "Elmton, US", "tide.elm.edu", "facility", parent="elm"),
    organization("wren", "Wrenfield University", "Nestor, GB", "wren.ac.uk"),
    organization("pell", "Pellam University System|Université de Pellam", "Oakby, US", "pellam.edu"),
    organization("oak", "Pellam University Oakby", "Oakby, US", "pellam.edu", parent="pell"),
    organization("fir", "Pellam University Firdale", "Firdale, US", "firdale.pellam.edu", parent="pell"),
    organization("cald", "University of Calder System", "Baytown, US"),
    organization("bay", "University of Calder Baytown", "Baytown, US", "ucbay.edu", parent="cald"),
    organization("ridge", "University of Calder Ridgeway", "Ridgeway, US", "ucalder.edu", parent="cald"),
    organization("mail", "Yahoo (United States)", "Baytown, US", "yahoo.com", "company"),
    organization("zorb", "Zorbix (Sweden)", "Norrby, SE", "zorbix.se", "company funder"),
    organization("port", "Portlea College", "Portlea, CA"),
    organization("vane", "Vanetek (United States)", "Baytown, US", types="company funder", child="vanelab"),
    organization("vanelab", "Vanetek Research (China)", "Lanshan, CN", types="company facility", parent="vane"),
    organization("talb", "University of Talbourg|Universität Talburg", "Talbourg, CH"),
    organization("weir", "Weirside Academy", "Talburg im Weirgau, DE"),
    organization("ehm", "École Haute Marine - Sud|EHM Valbrune", "Valbrune, FR", types="other funder"),
    organization("ehms", "École Haute Marine Valbrune-Orsel|EHM Cressy", "Orsel, FR"),
    organization("fed", "University of Harbor", "Harbor, GB", "harbor.ac.uk"),
    organization("quill", "Quillon, University of Harbor|Quillon College", "Harbor, GB", "qln.ac.uk", parent="fed"),
    organization("law", "Institute of Sea Law, University of Harbor", "Harbor, GB", parent="fed"),
    organization("old", "Elmshire Normal College", "Elmton, US", status="withdrawn", successor="elm"),
    organization("mon", "Universidad de Monteclaro", "Monteclaro, ES"),
]


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "position-cache"
    monkeypatch.setattr("extractor.resolve.institutions.cache.user_cache_path", lambda *_, **__: folder)


@pytest.fixture
def dump(tmp_path):
    path = tmp_path / "v1.9-2022-10-01-ror-data.json"
    path.write_text(json.dumps(RECORDS))
    return path


@pytest.fixture
def registry(dump):
    return Registry.load(dump)


def job(role, organization=None, *, start=None, ongoing=True, confidence=0.9, **rest):
    dates = DateRange(start=start, ongoing=ongoing)
    return Affiliation(role=role, organization=organization, dates=dates, confidence=confidence, **rest)


def record(*jobs, emails="", degrees=(), **source):
    for number, entry in enumerate(jobs):
        entry.evidence = [Evidence(start=number, end=number + 1, text="x")]
    person = Person(name="Mira Okafor", emails=emails.split())
    profile = Profile(source=Source(**source), person=person, affiliations=list(jobs), degrees=list(degrees))
    complete(profile)
    return profile


def ror(institution):
    return institution and institution.ror.rpartition("/")[2]


@pytest.mark.parametrize(
    ("jobs", "role"),
    [
        ([job("member", "Elm")], None),
        ([job("Member", "Elm"), job("Lecturer", "Wren")], "Lecturer"),
        ([job("Member of Technical Staff", "Elm")], "Member of Technical Staff"),
        ([job("Fellow", "Elm")], "Fellow"),
        ([job("Research Intern", "Elm")], None),
        ([job("Professor", "Elm", ongoing=False)], None),
        ([job("Jon Berg Faculty Fellow", "Elm"), job("Professor", "Elm University")], "Professor"),
        ([job("Dean of Science", "Elm"), job("Professor", "Elm")], "Professor"),
        ([job("Director", "Zorbix"), job("Professor", "Elm")], "Director"),
        ([job("incoming Assistant Professor", "Elm"), job("postdoc", "Wren")], "postdoc"),
        ([job("Professor", "Elm", start="2025-09"), job("postdoc", "Wren", start="2022")], "postdoc"),
        ([job("Professor", "Elm", confidence=0.5), job("Engineer", "Zorbix")], "Engineer"),
        ([job("Professor", "Elm", start="2024", confidence=0.5), job("postdoc", "Wren", start="2022")], "postdoc"),
        ([job("Professor"), job("Associate Professor", "Elm")], "Associate Professor"),
        ([job("Professor"), job("Adviser", "Zorbix")], "Professor"),
        ([job("Professor"), job("Visiting Professor", "Wren")], "Professor"),
    ],
)
def test_the_main_post(jobs, role):
    profile = record(*jobs, retrieved="2025-03-01T10:00:00Z")
    assert (profile.position and profile.position.role) == role
    main = [(entry.id, entry.role) for entry in profile.affiliations if entry.is_main]
    assert main == ([(profile.position.affiliation_id, role)] if role and profile.position.organization else [])


def test_jobs_with_no_employer_leave_the_list_and_only_the_position_needs_no_warning():
    profile = record(job("Associate Professor"), job("Editor"), job("postdoc", "Wren", ongoing=False))
    assert (profile.position.rank, profile.position.basis) == ("associate_professor", None)
    assert [(entry.id, entry.role) for entry in profile.affiliations] == [("a1", "postdoc")]
    assert [(warning.code, warning.evidence[0].start) for warning in profile.warnings] == [("unparsed_entry", 1)]


@pytest.mark.parametrize(
    ("organization", "emails", "url", "expected"),
    [
        (None, "mo@cs.elm.edu", None, ("elm", "email")),
        (None, "mo@tide.elm.edu mo@gmail.com", None, ("elm", "email")),
        (None, "", "https://www.cs.elm.edu/~mo", ("elm", "url")),
        (None, "mo@pellam.edu", None, ("oak", "email")),
        (None, "mo@firdale.pellam.edu", None, ("fir", "email")),
        (None, "mo@elm.edu mo@wren.ac.uk", "http://wren.ac.uk/mo", ("wren", "email")),
        (None, "mo@elm.edu mo@wren.ac.uk", None, (None, None)),
        (None, "mo@elm.edu", "http://wren.ac.uk/mo", (None, None)),
        (None, "mo@alumni.elm.edu mo@yahoo.com", "https://zorbix.se/mo", (None, None)),
        (None, "", "https://dblp.elm.edu/pid/1", (None, None)),
        (None, "mo@notelm.edu", "http://[broken", (None, None)),
        ("Wrenfield University", "mo@elm.edu", None, ("wren", "stated")),
        ("Unlisted Foundation", "mo@elm.edu", None, (None, "stated")),
        ("Harrow School of Engineering", "mo@elm.edu", None, ("elm", "email")),
        ("the University", "mo@elm.edu", None, ("elm", "email")),
    ],
)
def test_the_employer(registry, organization, emails, url, expected):
    profile = refine(record(job("Scientist", organization), emails=emails, url=url), registry=registry)
    assert (ror(profile.position.institution), profile.position.basis) == expected
    assert refine(profile.model_copy(deep=True), registry=registry) == profile


def test_a_department_is_the_unit(registry):
    profile = record(job("Lecturer", "Department of Physics"), emails="mo@elm.edu")
    assert (profile.position.organization, profile.position.unit) == (None, "Department of Physics")
    position = refine(profile, registry=registry).position
    assert (position.organization, position.unit) == ("Elmshire University", "Department of Physics")
    assert profile.affiliations[0].institution is None


def test_a_past_post_takes_no_employer_from_an_address(registry):
    assert refine(record(job("Lecturer", ongoing=False), emails="mo@elm.edu"), registry=registry).position is None


def test_an_old_record_gets_a_position_and_a_filter_removes_it():
    profile = record(job("Lecturer", "Elm", confidence=0.6))
    profile.position = None
    assert refine(profile).position.role == "Lecturer"
    assert refine(profile, min_confidence=0.8).position is None


@pytest.mark.parametrize(
    ("text", "id_"),
    [
        ("Pellam University", "oak"),
        ("Pellam", "oak"),
        ("Pellam University, Firdale", "fir"),
        ("Pellam University System", "pell"),
        ("University of Calder", "ridge"),
        ("Zorbix", "zorb"),
        ("Zorbix AI, Portlea, Canada", None),
        ("Zorbix AI", None),
        ("Vanetek AI, Portlea, Canada", "vane"),
        ("Vanetek Research", "vane"),
        ("Vanetek Research, Lanshan", "vanelab"),
        ("University of Talburg", None),
        ("Universität Talburg, Switzerland", "talb"),
        ("EHM Valbrune-Orsel", "ehms"),
        ("EHM Valbrune", "ehm"),
        ("Quillon, University of Harbor", "quill"),
        ("Quillon College, University of Harbor", "quill"),
        ("Institute of Sea Law, University of Harbor", "fed"),
        ("Elmshire Normal College", "elm"),
    ],
)
def test_names_that_are_easily_linked_wrongly(registry, text, id_):
    assert ror(registry.match(text)) == id_


def test_the_newest_dump_of_a_folder_counts(dump):
    newer = [organization("new", "Elmshire University", "Elmton, US")]
    dump.with_name("v1.58-2024-12-11-ror-data.json").write_text(json.dumps(newer))
    assert ror(Registry.load(dump.parent).match("Elmshire University")) == "new"


@pytest.mark.parametrize(
    "table",
    [
        "The Elms,old\nWrenfield University,\n",
        "Our spellings;;\n\nspelling;ror;\nThe Elms;elm;\nWrenfield University;;\n",
        "The Elms\thttps://ror.org/elm\nWrenfield University\t\n",
    ],
)
def test_aliases_as_spreadsheets_save_them(dump, table):
    (aliases := dump.with_name("aliases.csv")).write_text(table, "utf-16")
    registry = Registry.load(dump, aliases)
    assert (ror(registry.match("The Elms")), registry.match("Wrenfield University")) == ("elm", None)


def test_an_id_that_orcid_gave_is_kept(registry):
    given = [Institution(ror=f"https://ror.org/{id_}", name="As typed") for id_ in ("old", "unlisted")]
    profile = record(*(job("Lecturer", "Wrenfield University", institution=one) for one in given), kind="orcid")
    registry.link(profile)
    assert [entry.institution.name for entry in profile.affiliations] == ["Elmshire University", "As typed"]


@pytest.mark.parametrize(
    ("role", "location", "emails", "rank"),
    [
        ("Profesor Asociado", "Madrid, España", "", "lecturer"),
        ("Profesora asociada", None, "mo@example.cl", "associate_professor"),
        ("Profesor Asociado", None, "mo@example.com", None),
        ("Profesor Titular", "Puebla, México", "", "professor"),
        ("professeur agrégé", "Lyon, France", "", "lecturer"),
        ("professeure agrégée", "Laval, Québec", "mo@example.fr", "associate_professor"),
        ("professeur agrégé", None, "", None),
    ],
)
def test_the_country_settles_a_rank(role, location, emails, rank):
    profile = record(job(role, "Elm", location=location), emails=emails)
    assert profile.affiliations[0].rank == profile.position.rank == rank


def test_the_registry_gives_the_country(registry):
    degrees = [
        Degree(level="doctorate", name="M.D.", organization=name, location=place)
        for name, place in [("Wrenfield University", None), ("Elmshire University", None), ("Unlisted", "Boston, MA")]
    ]
    profile = record(job("Profesor asociado", "Universidad de Monteclaro"), degrees=degrees)
    assert [degree.kind for degree in profile.degrees] == [None, None, "professional"]
    refine(profile, registry=registry)
    assert [degree.kind for degree in profile.degrees] == ["research", "professional", "professional"]
    assert profile.position.rank == "lecturer"
