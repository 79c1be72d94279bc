"""Files of many pages, files that are no page, and saved records."""

import gzip
import io
import json
import pickle

import pytest

from extractor.errors import InputError, LimitError
from extractor.read.items import iter_items, read_item
from extractor.read.saved import read_profiles
from extractor.records import Person, Profile


def items(data, name="in", **options):
    return pickle.loads(pickle.dumps(list(iter_items(io.BytesIO(data), name, **options))))


def jsonl(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values).encode()


class Endless(io.RawIOBase):
    def __init__(self, unit):
        self.unit, self.served = unit, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        data = (self.unit * (len(buffer) // len(self.unit) + 2))[self.served % len(self.unit) :][: len(buffer)]
        buffer[:] = data
        self.served += len(data)
        return len(data)


@pytest.mark.parametrize(
    "text",
    ["Mira Okafor", "", '{"@type": "Person"} Mira Okafor', "{Mira}\n[1] A paper", '["Mira Okafor is a Reader."]'],
)
def test_a_page_is_one_item(text):
    (item,) = items(gzip.compress(text.encode()), "page.txt")
    assert (item.id, read_item(item).text) == ("page.txt", text)


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("photo.txt", b"\xff\xd8\xff\xe0", "image"),
        ("logo", b'<?xml version="1.0"?>\n<svg xmlns="x">', "image"),
        ("app.min.js?v=2", b"var a;", "script"),
        ("SITE.CSS", b"p {}", "style sheet"),
        ("Page_files/jquery.js.téléchargement", b"var a;", "part of a saved page"),
        ("Page_files/saved_resource.html", b"<html>", "part of a saved page"),
        ("main.js(1).下载", b"var a;", "script"),
        ("site_files/cv.html", b"<html>Mira", None),
        ("page.css", b"<!DOCTYPE html><p>Mira", None),
    ],
)
def test_what_is_no_page_is_skipped(name, data, kind):
    assert [item.skipped for item in items(data, name)] == [kind]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_lines(encoding):
    data = jsonl(
        {"id": 7, "text": "Zoë, maître de conférences", "url": "https://example.edu/", "crawl_date": "2024-05-01"},
        {"id": "https://example.org/", "html": "<html><p>Jon</p>", "metadata": {"timestamp": "20240502030405"}},
    )
    found = items(data.decode().replace("\n", "\r\n").encode(encoding))
    assert [(item.id, item.key, item.url, item.retrieved, read_item(item).text) for item in found] == [
        ("in:1", "7", "https://example.edu/", "2024-05-01", "Zoë, maître de conférences"),
        ("in:2", "https://example.org/", "https://example.org/", "2024-05-02T03:04:05Z", "Jon"),
    ]


def test_a_bad_line_fails_alone():
    good = jsonl({"text": "Mira"})
    bad = [b"oops\n", b"[1]\n", jsonl({"words": "x"}), jsonl({"text": "x" * 9000}), b'{"a":' * 1500 + b"\n"]
    found = items(good.join(bad) + b"\n" + good + good[:-5], "in.jsonl", max_bytes=8000)
    assert [item.id for item in found if item.text] == [f"in.jsonl:{line}" for line in (2, 4, 6, 8, 11)]
    causes = ["not valid JSON", "not a JSON object", "--text-field", "8,000 bytes", "nested", "cut off"]
    for cause, item in zip(causes, [item for item in found if item.error], strict=True):
        with pytest.raises(InputError, match=cause):
            read_item(item)


@pytest.mark.parametrize("field", ["words", "page.words"])
def test_the_text_field_can_be_named(field):
    (item,) = items(jsonl({"text": "no", "words": "Mira", "page": {"words": "Mira"}}), text_field=field)
    assert item.text == "Mira"


def test_a_json_array():
    found = items(json.dumps([{"text": "Mira"}, {"text": "Jon"}], indent=2).encode())
    assert [(item.id, item.text) for item in found] == [("in:1", "Mira"), ("in:2", "Jon")]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_streamed(indent):
    pages = [{"text": f"Zoë {number} " * (number % 7 * 2000 + 1), "score": float("-inf")} for number in range(40)]
    found = items(json.dumps(pages, indent=indent, ensure_ascii=False).encode(), "a.json", max_bytes=200_000)
    assert [item.text for item in found] == [page["text"] for page in pages]


def test_a_json_array_that_is_cut_off_keeps_its_start():
    first, last = items(b'[{"text": "Mira"}, {"text": "Jon"}'[:-4])
    assert (first.text, "cut off" in str(last.error)) == ("Mira", True)
    assert "cut off" in str(items(b'[{"text": "Mira"},')[-1].error)


@pytest.mark.parametrize("around", ["%s\n", "[\n%s\n]"])
def test_a_record_of_ours_is_not_held_to_the_limit_on_a_page(around):
    (item,) = items((around % Profile(text="x" * 300_000).model_dump_json()).encode(), max_bytes=1000)
    assert len(item.record["text"]) == 300_000


def test_a_crawlers_line_with_a_schema_version_is_a_page():
    (item,) = items(jsonl({"schema_version": 1, "source": {"id": "cc"}, "text": "Mira"}))
    assert (item.text, item.record) == ("Mira", None)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("cv.doc", b"{\\rtf1 Mira Okafor}", "RTF"),
        ("cv.doc", b"\xd0\xcf\x11\xe0" + bytes(100), "Office document"),
        ("-", b'["Mira", "Jon"]', "no objects"),
        ("a.json", b'{"name": "Mira"}', "no text in a field"),
        ("a.json", b"Mira Okafor", "not valid JSON"),
        ("-", b'<?xml version="1.0"?>\n<urlset><url/></urlset>', "neither a page"),
        ("-", b"% Mine\n@article{okafor20,\n title = {Cold atoms}}", "bibliography"),
        ("_config.yml", b"title: Mira Okafor", "settings"),
        ("-", b"source_id,name,given\na,Mira Okafor,Mira", "table that profile-extractor wrote"),
        ("-", b"<!DOCTYPE html>\n<html><title>Profile review</title>", "review page that profile-extractor wrote"),
    ],
)
def test_a_kind_that_is_not_read_is_refused_by_name(name, data, cause):
    (item,) = items(data, name)
    assert cause in str(item.error)


def test_the_lines_before_a_cut_in_gzip_are_kept():
    *whole, last = items(gzip.compress(jsonl(*({"text": f"page {number}"} for number in range(5000))))[:-400])
    assert len(whole) > 4000
    assert [item.text for item in whole] == [f"page {number}" for number in range(len(whole))]
    assert "cut off" in str(last.error)


def record(kind, url, block):
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2024-05-01T00:00:00Z\r\n"
    return f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


def response(body, headers="Content-Type: text/html", status="200 OK"):
    return record("response", "https://example.edu/", f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body)


PACKED = gzip.compress(b"<html>Jon")
RECORDS = [
    record("request", "https://example.edu/", b"GET / HTTP/1.1\r\n\r\n"),
    response("<html>Zoë".encode("cp1252"), "Content-Type: text/html; charset=iso-8859-1"),
    response(b"GIF89a", "Content-Type: image/gif"),
    response(b"<html>Moved", status="301 Moved"),
    response(b"%x\r\n%b\r\n0\r\n\r\n" % (len(PACKED), PACKED), "Content-Encoding: gzip\r\nTransfer-Encoding: chunked"),
]


@pytest.mark.parametrize(
    "data", [b"".join(RECORDS), gzip.compress(b"".join(RECORDS)), b"".join(map(gzip.compress, RECORDS))], ids=len
)
def test_warc(data):
    found = items(data)
    assert [item.skipped for item in found if item.skipped] == ["request record", "image", "redirect or error response"]
    assert [(item.id, item.url, item.retrieved, read_item(item).text) for item in found if not item.skipped] == [
        ("in:2", "https://example.edu/", "2024-05-01T00:00:00Z", "Zoë"),
        ("in:5", "https://example.edu/", "2024-05-01T00:00:00Z", "Jon"),
    ]


def test_a_warc_cut_anywhere_says_so_and_keeps_what_came_before(capsys):
    whole = response(b"<html>Mira Okafor")
    for length in range(1, len(whole) - 4):
        first, last = items(whole + whole[:length])
        assert read_item(first).text == "Mira Okafor"
        assert "cut off" in str(last.error), whole[:length]
    assert capsys.readouterr().err == ""


def test_a_bomb_in_a_warc_fails_alone():
    bomb = response(gzip.compress(bytes(20_000_000)), "Content-Encoding: gzip")
    first, second = items(bomb + response(b"Mira"), max_bytes=1000)
    assert isinstance(first.error, LimitError)
    assert second.data == b"Mira"


@pytest.mark.parametrize("unit", [jsonl({"text": "Mira"}), response(b"Mira"), b"Mira "], ids=["json", "warc", "text"])
def test_an_endless_stream_is_not_read_to_its_end(unit):
    stream = Endless(unit)
    assert next(iter_items(io.BufferedReader(stream), "-", max_bytes=1000)).id in ("-", "-:1")
    assert stream.served < 1_000_000


PROFILES = [Profile(person=Person(name=name), later_key=1) for name in ("Zoë Lund", "Jon Berg")]
SAVED = "".join(profile.model_dump_json() + "\n" for profile in PROFILES).encode()


@pytest.mark.parametrize(
    ("data", "count"),
    [
        (SAVED, 2),
        (gzip.compress(SAVED), 2),
        (PROFILES[0].model_dump_json(indent=2).encode(), 1),
        ("\n".join(profile.model_dump_json(indent=2) for profile in PROFILES).encode(), 2),
        (b"", 0),
    ],
    ids=["lines", "gzip", "pretty", "jq", "empty"],
)
def test_saved_records_are_read_back(tmp_path, data, count):
    (tmp_path / "saved").write_bytes(data)
    assert list(read_profiles(tmp_path / "saved")) == PROFILES[:count]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"schema_version": 2}, "schema_version 2.*upgrade"),
        ({"schema_version": 1, "person": {"emails": 3}}, "person.emails"),
        ({"text": "Mira"}, "no schema_version"),
    ],
)
def test_a_record_that_cannot_be_read_is_named(tmp_path, line, cause):
    (tmp_path / "saved.jsonl").write_bytes(SAVED + jsonl(line))
    with pytest.raises(InputError, match=rf"saved\.jsonl:3: .*{cause}"):
        list(read_profiles(tmp_path / "saved.jsonl"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.jsonl: No such file"):
        list(read_profiles(tmp_path / "gone.jsonl"))
