import json
import pickle
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from extractor import Affiliation, Degree, InputError, Person, Profile, Registry

COUNTRIES = {"US": "United States", "CN": "China", "NZ": "New Zealand", "DE": "Germany", "GB": "United Kingdom"}


def organization(id_, names, place, domain="", types="education funder", parent=None, status="active"):
    """The first name is the one shown, and any in capitals is an acronym."""
    city, country = place.split(", ")
    first, *others = names.split("|")
    return {
        "id": f"https://ror.org/{id_}",
        "names": [{"value": first, "types": ["ror_display", "label"]}]
        + [{"value": name, "types": ["acronym" if name.isupper() else "label"]} for name in others],
        "locations": [
            {"geonames_details": {"name": city, "country_code": country, "country_name": COUNTRIES[country]}}
        ],
        "domains": domain.split(),
        "links": [],
        "types": types.split(),
        "relationships": [{"type": "parent", "id": f"https://ror.org/{parent}"}] if parent else [],
        "status": status,
    }


RECORDS = [
    organization("elm", "University of Elmshire|Universität Elmschir|榆郡大学", "Elmton, GB", "elm.example"),
    organization("elmmed", "University of Elmshire School of Medicine", "Elmton, GB", parent="elm"),
    organization("bay", "University of Calder, Baytown", "Baytown, US"),
    organization("ridge", "University of Calder, Ridgeway", "Ridgeway, US"),
    organization("farus", "Farland University", "Harbor, US", "farland.example.edu"),
    organization("farcn", "Farland University", "Lanshan, CN"),
    organization("qitus", "Quarry Institute of Technology|QIT", "Stonebury, US", "qit.edu"),
    organization("qitnz", "Quayside Institute of Technology|QIT", "Portlea, NZ"),
    organization("wren", "Wrenfield University", "Nestor, US"),
    organization("george", "George Wrenfield University", "Harbor, US"),
    organization("zorb", "Zorbix (United States)", "Baytown, US", types="company funder"),
    organization("zorbde", "Zorbix (Germany)", "Talheim, DE", types="company", parent="zorb"),
    organization("pell", "Pellam Vane Works (United States)|PVW", "Baytown, US", "pvw.example", "company funder"),
    organization("pelllab", "Vane Research (China)", "Lanshan, CN", types="company facility", parent="pell"),
    organization("phys", "Institute of Physics", "Talheim, DE", types="facility"),
    organization("moor", "Moorland Observatory", "Harbor, US", types="facility"),
    organization("hive", "Hivewell Observatory", "Stonebury, US", types="facility", parent="qitus"),
    organization("vale", "Valemont University|University of Nestor", "Talheim, DE"),
    organization("brook", "Eastmark Academy|University of Brookby (Aller)", "Brookby, DE", types="education"),
    organization("weir", "Weirside Academy", "Brookby am Weir, DE"),
    organization("odo", "Odo College of Engineering", "Portlea, NZ", types="education"),
    organization("tides", "Oceanic Institutes of Tides", "Harbor, US", types="government funder"),
    organization("tide", "Oceanic Institute of Tides", "Portlea, NZ", types="facility"),
    organization("gone", "Mistaken College", "Harbor, US", status="withdrawn"),
]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    monkeypatch.setattr("extractor.resolve.institutions.cache.user_cache_path", lambda *_, **__: folder)
    return folder


@pytest.fixture
def dump(tmp_path):
    path = tmp_path / "v9-ror-data.json"
    path.write_text(json.dumps(RECORDS))
    return path


def id_of(institution):
    return institution and institution.ror.removeprefix("https://ror.org/")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The University of Elmshire", "elm"),
        ("Dept. of Physics, Univ. of Elmshire, Elmton, UK", "elm"),
        ("Elmshire University", "elm"),
        ("Universitaet Elmschir", "elm"),
        ("榆郡大学物理学院", "elm"),
        ("University of Elmshire School of Medicine", "elm"),
        ("Institute of Physics, University of Elmshire", "elm"),
        ("University of Elmshire, Germany", None),
        ("North University of Elmshire", None),
        ("UC Baytown", "bay"),
        ("University of Calder at Ridgeway", "ridge"),
        ("University of Calder", None),
        ("Farland University", None),
        ("Farland University, Lanshan", "farcn"),
        ("Farland University, MA", "farus"),
        ("QIT", None),
        ("QIT, Portlea", "qitnz"),
        ("Quarry Tech", "qitus"),
        ("Wrenfield", "wren"),
        ("Wrenfield Law School", "wren"),
        ("Wrenfield Bakery", None),
        ("Wrenfield University of Applied Arts", None),
        ("George Wrenfield University", "george"),
        ("Zorbix Research", "zorb"),
        ("Zorbix GmbH, Germany", "zorbde"),
        ("Institute of Physics", None),
        ("Institute of Physics, Talheim", "phys"),
        ("Hivewell Observatory, QIT, Stonebury", "qitus"),
        ("Moorland Observatory, University of Nowhere", None),
        ("Moorland Observatory, 5 University Road, Harbor", "moor"),
        ("University of Nestor", None),
        ("University of Nestor, Germany", "vale"),
        ("University of Brookby, 12345 Brookby am Weir, Germany", None),
        ("University of Brookby, 12345 Brookby, Germany", "brook"),
        ("Odo Engineering College", None),
        ("Odo Engineering College, Portlea", "odo"),
        ("Oceanic Institutes of Tides", "tides"),
        ("Oceanic Institutes of Tides, Portlea", "tide"),
        ("Oceanic Institute of Tides", None),
        ("Mistaken College", None),
        ("", None),
    ],
)
def test_match(dump, text, expected):
    assert id_of(Registry.load(dump).match(text)) == expected


@pytest.mark.parametrize(
    ("entry", "emails", "other", "expected"),
    [
        (Affiliation(organization="QIT"), ["a@cs.qit.edu"], None, "qitus"),
        (Affiliation(organization="QIT"), [], "Quayside Institute of Technology", "qitnz"),
        (Affiliation(organization="QIT"), ["a@notqit.example"], None, None),
        (Affiliation(organization="Farland University"), [], "Wrenfield University", "farus"),
        (
            Affiliation(organization="Farland University", location="Lanshan, CN"),
            ["a@farland.example.edu"],
            None,
            "farcn",
        ),
        (Affiliation(), ["a@qit.edu"], None, None),
    ],
)
def test_link_uses_the_rest_of_the_record(dump, entry, emails, other, expected):
    profile = Profile(person=Person(emails=emails), affiliations=[entry], degrees=[Degree(organization=other)])
    Registry.load(dump).link(profile)
    assert id_of(profile.affiliations[0].institution) == expected
    assert (profile.degrees[0].institution is None) == (other is None)


def test_a_published_zip_and_its_folder(dump, tmp_path):
    with zipfile.ZipFile(tmp_path / "dump.zip", "w") as archive:
        archive.writestr("v1-ror-data.json", '[{"id": "https://ror.org/old", "name": "Old"}]')
        archive.write(dump, "v1-ror-data_schema_v2.json")
        archive.extractall(tmp_path / "unzipped")
    for path in ("dump.zip", "unzipped"):
        found = Registry.load(tmp_path / path).match("Zorbix")
        assert (found.ror, found.name, found.country) == ("https://ror.org/zorb", "Zorbix (United States)", "US")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a ROR data dump"),
        (b"[]", "no organization"),
        (b"[1]", "no ROR id"),
        (b"id,name\n", "JSON file"),
        (b"PK\x03\x04\xff\xfe", "neither"),
        (json.dumps(RECORDS).encode()[:-30], "cut short"),
        (b'[{"id": "https://ror.org/a", "name": "A"}]', "old schema"),
        (b'[{"id": "https://ror.org/a", "names": 3}]', "malformed"),
    ],
)
def test_a_file_that_is_no_dump(dump, cache, content, cause):
    dump.write_bytes(content)
    with pytest.raises(InputError, match=f"{dump.name}: .*{cause}"):
        Registry.load(dump)
    assert list(cache.iterdir()) == []


def test_a_missing_dump(tmp_path):
    with pytest.raises(InputError, match=r"absent\.zip: No such file"):
        Registry.load(tmp_path / "absent.zip")


def test_aliases_add_override_and_forbid(dump, tmp_path):
    aliases = tmp_path / "aliases.csv"
    aliases.write_text('\ufeffspelling,ror\n"Old Elm, The",https://ror.org/elm\nWrenfield,george\nZorbix,\n', "utf-8")
    registry = pickle.loads(pickle.dumps(Registry.load(dump, aliases)))
    texts = ["old elm", "Physics, Old Elm", "Wrenfield", "Zorbix"]
    assert [id_of(registry.match(text)) for text in texts] == ["elm", "elm", "george", None]


@pytest.mark.parametrize(("line", "cause"), [("Elm,nowhere", "no organization"), ("Elm, The,elm", "quote")])
def test_bad_aliases(dump, tmp_path, line, cause):
    (tmp_path / "aliases.csv").write_text(f"Oak,elm\n{line}\n")
    with pytest.raises(InputError, match=f"aliases.csv, line 2: .*{cause}"):
        Registry.load(dump, tmp_path / "aliases.csv")


def test_the_cache_is_reused_mended_and_follows_the_content(dump, cache):
    Registry.load(dump)
    [file] = cache.iterdir()
    built, content = file.stat().st_mtime_ns, file.read_bytes()
    Registry.load(dump)
    assert file.stat().st_mtime_ns == built
    file.write_bytes(content.replace(b"Zorbix", b"Broken"))
    assert Registry.load(dump).match("Zorbix").name == "Zorbix (United States)"
    dump.write_text(json.dumps(RECORDS[:2]))
    assert Registry.load(dump).match("Zorbix") is None


def test_loads_at_the_same_time(dump, cache):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: id_of(Registry.load(dump).match("Zorbix")), range(4))) == {"zorb"}
    assert len(list(cache.iterdir())) == 1


def test_without_a_usable_cache_folder(dump, cache):
    cache.write_text("a file is in the way")
    assert id_of(pickle.loads(pickle.dumps(Registry.load(dump))).match("Zorbix")) == "zorb"


def test_a_pickle_is_small_and_works_in_another_process(dump):
    pickled = pickle.dumps(Registry.load(dump))
    dump.unlink()
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).match('Zorbix').ror, 'spacy' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input=pickled, capture_output=True, check=True)
    assert (len(pickled) < 1000, done.stdout.split()) == (True, [b"https://ror.org/zorb", b"False"])


PIECES = [
    "University",
    "of",
    "Calder",
    "QIT",
    "Zorbix",
    "Harbor",
    "US",
    ",",
    "(",
    "Inst.",
    "and",
    "大学",
    "12",
    "\ud800",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join) | st.text(max_size=20)


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(TEXTS, TEXTS)
def test_linking_twice_changes_nothing(dump, name, location):
    registry, profile = Registry.load(dump), Profile(affiliations=[Affiliation()])
    profile.affiliations[0].organization, profile.affiliations[0].location = name, location
    registry.link(profile)
    first = profile.affiliations[0].institution
    registry.link(profile)
    assert profile.affiliations[0].institution == first


def test_a_companys_acronym_is_not_linked_abroad_though_its_name_is(dump):
    registry = Registry.load(dump)
    assert registry.match("PVW, Portlea, New Zealand") is None
    assert registry.match("PVW, Baytown").ror == "https://ror.org/pell"
    assert registry.match("Pellam Vane Works, Portlea, New Zealand").ror == "https://ror.org/pell"


def test_a_companys_lab_is_not_linked_abroad(dump):
    registry = Registry.load(dump)
    assert registry.match("Vane Research, Talheim, Germany") is None
    assert registry.match("Vane Research, Lanshan").ror == "https://ror.org/pelllab"
