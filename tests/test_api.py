import gzip
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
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
    read_profiles,
    records,
    to_pandas,
    write_profiles,
)

PAGE = "Mira Tolvane\nAssistant Professor, Lakeside University\n"
RELEASED = Path(__file__).parents[1] / "fixtures/released/0.1.0.jsonl"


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


def test_one_page_needs_nothing_of_the_batch_or_the_formats():
    code = (
        "import sys, extractor; extractor.extract_file(sys.argv[1]); "
        "print([name for name in sys.modules if name.startswith(('extractor.batch', 'extractor.write'))])"
    )
    Path("page.txt").write_text(PAGE)
    assert subprocess.check_output([sys.executable, "-c", code, "page.txt"], text=True) == "[]\n"


def test_a_page_can_be_given_its_id_and_address():
    source = extract(PAGE, id="mira", url="https://lakeside.example/~mira").source
    assert (source.id, source.url) == ("mira", "https://lakeside.example/~mira")


@pytest.mark.parametrize("merge", [True, False])
def test_the_tables_of_pages_without_ids_join_rightly(merge):
    profiles = [extract(f"{name}\nProfessor, Lakeside University\n") for name in ("Mira Tolvane", "Jon Berg")]
    for profile, name in zip(profiles, ("Mira Tolvane", "Jon Berg"), strict=True):
        profile.person.name, profile.awards = name, [Award(title=f"Prize of {name}")]
    people = to_pandas(profiles, "people", merge=merge)
    for some in (profiles, profiles[::-1], profiles[1:]):
        joined = to_pandas(some, "awards", merge=merge).merge(people, on="source_id")
        assert len(joined) == len(some)
        assert joined.title.tolist() == [f"Prize of {name}" for name in joined.name]
    assert [profile.source.id for profile in profiles] == ["-", "-"]


def test_the_time_limit_holds_in_any_thread_and_ends_with_its_page():
    with ThreadPoolExecutor(1) as threads:
        with pytest.raises(LimitError, match="took longer"):
            threads.submit(extract, PAGE * 100, timeout=1e-5).result()
        assert threads.submit(extract, PAGE, timeout=float("inf")).result().text == PAGE


def test_records_of_the_first_release_open_whole():
    def part_of(old, new):
        if isinstance(old, dict):
            return all(part_of(value, new[key]) for key, value in old.items())
        if isinstance(old, list):
            return len(old) == len(new) and all(map(part_of, old, new))
        return old == new

    saved = [json.loads(line) for line in RELEASED.read_bytes().splitlines()]
    write_profiles(read_profiles(RELEASED), "again.jsonl")
    subprocess.run([sys.executable, "-m", "extractor", RELEASED, "-o", "converted.jsonl", "-j", "1"], check=True)
    for name in ("again.jsonl", "converted.jsonl"):
        assert part_of(saved, [json.loads(line) for line in Path(name).read_bytes().splitlines()])
    employers = {job["organization"] for record in saved for job in record["affiliations"] if job["is_main"]}
    assert set(to_pandas(read_profiles(RELEASED), "people", merge=False).employer.dropna()) == employers != set()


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
        lambda: extract(PAGE, id=7),
        lambda: extract(PAGE, url=Path("page.txt")),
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
