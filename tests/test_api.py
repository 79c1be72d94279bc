import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

import extractor
from extractor import (
    Award,
    InputError,
    LimitError,
    Profile,
    Source,
    UsageError,
    errors,
    extract,
    extract_file,
    extract_many,
    records,
)

PAGE = "Mira Tolvane\nAssistant Professor, Lakeside University\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_public_names_are_all_there():
    defined = {name for module in (records, errors) for name, value in vars(module).items() if is_from(value, module)}
    assert defined - {"Model", "Fact", "Entry"} <= set(extractor.__all__) <= set(dir(extractor))
    assert [getattr(extractor, name).__name__ for name in extractor.__all__] == extractor.__all__
    assert not hasattr(extractor, "extracts")


def is_from(value, module):
    return isinstance(value, type) and value.__module__ == module.__name__


def test_importing_loads_nothing_slow():
    code = "import sys; from extractor import extract_many; print({'spacy', 'numpy', 'distributed'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_str_is_always_text():
    Path("page.txt").write_text(PAGE)
    profile = extract("page.txt")
    assert (profile.text, profile.source.id) == ("page.txt", "-")


def test_the_three_functions_agree():
    Path("page.txt.gz").write_bytes(gzip.compress(PAGE.encode()))
    expected = extract(PAGE)
    expected.source.id = "page.txt.gz"
    assert extract_file(Path("page.txt.gz")) == expected
    assert list(extract_many("page.txt.gz")) == [expected]


def test_a_crawls_facts_go_into_the_source():
    line = {"id": "p7", "url": "https://example.org/", "retrieved": "2020-01-02", "odd": PAGE}
    Path("crawl.jsonl").write_text(json.dumps(line))
    source = extract_file("crawl.jsonl", text_field="odd").source
    assert (source.id, source.key, source.url, source.retrieved) == ("crawl.jsonl:1", "p7", line["url"], "2020-01-02")


def test_saved_records_are_filtered_but_not_extracted_and_keep_distinct_ids():
    awards = [Award(id="w1", title="Doubtful", confidence=0.4), Award(id="w2", title="Sure", confidence=0.9)]
    saved = Profile(source=Source(id="old"), awards=awards, text=PAGE)
    Path("saved.jsonl").write_text((saved.model_dump_json() + "\n") * 2)
    profiles = list(extract_many("saved.jsonl", jobs=1, min_confidence=0.5))
    assert [(p.source.id, p.person.name, p.awards) for p in profiles] == [
        ("old", None, awards[1:]),
        ("old#2", None, awards[1:]),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.txt", None, "No such file"),
        (".", None, "is a folder"),
        ("two.jsonl", b'{"text": "a"}\n{"text": "b"}\n', "holds several pages"),
        ("none.jsonl", b"", "holds no page"),
        ("logo", b"\x89PNG\r\n\x1a\n", "not a page"),
        ("cut.gz", gzip.compress(PAGE.encode())[:-12], "the gzip data is cut off"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(name, content, cause):
    if content is not None:
        Path(name).write_bytes(content)
    with pytest.raises(InputError) as raised:
        extract_file(name)
    assert str(raised.value).startswith(f"{name}: {cause}")


@pytest.mark.parametrize("limit", [{"max_chars": 10}, {"max_bytes": 10}, {"timeout": 1e-5}])
def test_limits_refuse_a_page(limit):
    with pytest.raises(LimitError):
        extract(PAGE * 100, **limit)


@pytest.mark.parametrize(
    "call",
    [
        lambda: extract(Path("page.txt")),
        lambda: extract(b"page"),
        lambda: extract(PAGE, min_confidence=90),
        lambda: extract(PAGE, min_confidence=float("nan")),
        lambda: extract(PAGE, timeout=0),
        lambda: extract(PAGE, max_bytes=None),
        lambda: extract(PAGE, registry="ror.zip"),
        lambda: extract_file(PAGE),
        lambda: extract_many(PAGE),
        lambda: extract_many([PAGE]),
        lambda: extract_many(texts=PAGE),
        lambda: extract_many("pages", texts=[PAGE]),
        lambda: extract_many("pages", jobs=0),
        lambda: extract_many("pages", on_error="ignore"),
        lambda: extract_many("pages", client="tcp://127.0.0.1:8786"),
    ],
)
def test_a_wrong_call_is_refused_at_once(call):
    with pytest.raises(UsageError):
        call()
