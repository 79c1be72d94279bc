import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor import Profile, extract, extract_many, merge_profiles, to_pandas, write_profiles
from extractor.credentials import blank_credentials
from extractor.write.formats import TABLES

PAGE = """Mira Tolvane
Assistant Professor, Lakeside University
Homepage: https://mira:SECRET@tolvane.example/

Publications
M. Tolvane and J. Berg. Cold atoms in warm rooms. Journal of Fog, 2020. https://fog.example/a.pdf?v=2&token=SECRET
"""


@pytest.mark.parametrize(
    ("url", "kept"),
    [
        ("https://mira:p@ss@a.example/x", "https://a.example/x"),
        ("ftp://ghp_abc@a.example", "ftp://a.example"),
        ("https://a.example/?access_token=x&page=2#top", "https://a.example/?page=2#top"),
        ("https://a.example/?page=2&API-Key=x&password=y", "https://a.example/?page=2"),
        ("https://a.example/?X-Amz-Credential=x&X-Amz-Signature=y&v=1", "https://a.example/?v=1"),
        ("https://a.example/cv;jsessionid=A1?lang=en", "https://a.example/cv?lang=en"),
        ("https://a.example/#id_token=x", "https://a.example/"),
        ("https://a.example/?key=AIzaSy0123456789abcdefghij", "https://a.example/"),
        ("https://a.example/go?to=https%3A%2F%2Fb.example%2F%3Ftoken%3Dx", "https://a.example/go"),
        (
            "https://archive.example/web/2020/https://mira:pw@a.example/",
            "https://archive.example/web/2020/https://a.example/",
        ),
        ("https://scholar.example/citations?user=Ab12Cd34Ef56&authuser=1", None),
        ("https://a.example/bib?key=tolvane2020&author=mira@a.example", None),
        ("https://blog.example/@mira", None),
    ],
)
def test_an_address_loses_its_secrets_and_nothing_else(url, kept):
    assert extract("", url=url).source.url == (kept or url)


def test_a_pages_own_addresses_are_stripped_and_its_offsets_hold():
    profile = extract(PAGE, id="https://tolvane.example/?token=SECRET")
    assert "SECRET" not in profile.model_dump_json().upper()
    assert profile.text.index("Publications") == PAGE.index("Publications")
    assert len(profile.text) == len(PAGE)
    places = [place for fact in (profile.person, *profile.publications) for place in fact.evidence]
    assert places
    assert all(profile.text[place.start : place.end] == place.text for place in places)


def test_a_links_target_is_stripped():
    page = '<html><h1>Mira Tolvane</h1><p>Professor, Lakeside University <a href="https://a:SECRET@t.example/cv.pdf">CV</a>'
    assert "SECRET" not in extract(page).model_dump_json()


def test_records_that_were_saved_with_secrets_give_them_to_no_output(tmp_path):
    url = "https://mira:SECRET@tolvane.example/?token=SECRET"
    saved = Profile(
        source={"id": url, "url": url, "key": url},
        person={"name": "Mira Tolvane", "links": [{"kind": "homepage", "url": url}]},
        publications=[{"title": "Fog", "url": url, "evidence": [{"start": 0, "end": len(url), "text": url}]}],
        text=url,
    )
    stream = io.StringIO()
    for format in ("jsonl", "summary", "bibtex", "ris", "csl-json", "graphml", "html"):
        write_profiles(saved, stream, format=format, include_text=True)
    (tmp_path / "saved.jsonl").write_text(saved.model_dump_json())
    records = [*extract_many(tmp_path / "saved.jsonl", jobs=1), *merge_profiles(saved)]
    written = [stream.getvalue(), *(to_pandas(saved, table).to_csv() for table in TABLES)]
    assert "SECRET" not in "".join(written + [record.model_dump_json() for record in records])
    assert saved.source.url == url


def test_a_failure_names_no_secret(tmp_path):
    command = [sys.executable, "-m", "extractor", "https://mira:SECRET@tolvane.example/?token=SECRET", "-o", "a.jsonl"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    errors = (tmp_path / "a.jsonl.errors.jsonl").read_text()
    assert json.loads(errors)["id"] == "https://tolvane.example/"
    assert "SECRET" not in done.stderr + errors


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["https://", "www.", "a", ":", "@", "/", "?", "&", "#", "token=", " ", "\n"])).map("".join)
)
def test_blanking_keeps_the_length_and_the_lines(text):
    blanked = blank_credentials(text)
    assert [len(line) for line in blanked.split("\n")] == [len(line) for line in text.split("\n")]
