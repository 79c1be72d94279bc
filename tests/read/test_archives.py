"""ZIP, tar, WACZ, and the HTTP inside a WARC."""

import bz2
import gzip
import io
import lzma
import sys
import tarfile
import zipfile
import zlib

import brotli
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import InputError, LimitError
from extractor.read.items import read_item

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PAGE = b"<html><h1>Mira Okafor</h1>" + b"".join(b"<p>Paper %d</p>" % number for number in range(200))
FILES = {
    "a/Mira.html": PAGE,
    "a/Mira_files/frame.html": b"<html>An advertisement",
    "a/Mira_files/css2": b"p {}",
    "__MACOSX/a/._Mira.html": b"\0\5",
    "b/Zoë.txt.gz": gzip.compress(b"Zoe"),
    "pages.jsonl": b'{"text": "Jon"}\n',
}


def tarred(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"./{name}")
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def pages(found):
    return [(item.id, item.data or item.text or item.error) for item in found if not item.skipped]


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("pack", [None, bytes, gzip.compress, bz2.compress, lzma.compress, zstd.compress])
def test_an_archive_gives_its_pages(items, zipped, pack, piped):
    found = items(pack(tarred(FILES)) if pack else zipped(FILES), "s", piped)
    assert pages(found) == [("s:a/Mira.html", PAGE), ("s:b/Zoë.txt.gz", b"Zoe"), ("s:pages.jsonl:1", "Jon")]
    assert len(found) == len(FILES)


def test_the_limit_is_on_each_member_and_not_on_the_file(items, zipped):
    data = zipped({"big": b"x" * 5000, "a": b"Mira"}, zipfile.ZIP_STORED)
    for found in (items(data, max_bytes=1000), items(tarred({"big": b"x" * 5000, "a": b"Mira"}), max_bytes=1000)):
        assert (type(found[0].error), found[1].data) == (LimitError, b"Mira")
    assert "piped" in str(items(data, piped=True, max_bytes=1000)[0].error)


def test_a_link_is_not_followed(items, tmp_path):
    (tmp_path / "private").write_text("private")
    assert [item.skipped for item in items(tarred({"cv.txt": str(tmp_path / "private")}))] == ["link"]


def test_a_tar_cut_anywhere_says_so_and_keeps_what_came_before(items):
    whole = tarred({"a": b"Mira", "b": PAGE})
    for length in range(1024, 1536 + len(PAGE), 128):
        first, *_, last = items(whole[:length])
        assert (first.data, "cut off" in str(last.error)) == (b"Mira", True)


def test_a_damaged_member_of_a_zip_fails_alone(items, zipped):
    first, second = items(zipped({"a": b"Mira", "b": b"Jon"}, zipfile.ZIP_STORED).replace(b"Mira", b"Mina"))
    assert ("damaged" in str(first.error), second.data) == (True, b"Jon")


def test_bombs_are_refused(items, zipped):
    nested = b"Mira"
    for _ in range(5):
        nested = zipped({"a": nested})
    assert "nested" in str(items(nested)[0].error)
    header = tarfile.TarInfo("zeros")
    header.size = 1 << 32
    assert "bomb" in str(items(gzip.compress(header.tobuf()) + gzip.compress(bytes(1 << 22)) * 1024)[-1].error)


def record(block):
    head = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://a.example/\r\nContent-Length: {len(block)}"
    return f"{head}\r\n\r\n".encode() + block + b"\r\n\r\n"


def response(body, *headers, status="200 OK", before=""):
    return record(
        "\r\n".join([f"{before}HTTP/1.1 {status}", "Content-Type: text/html", *headers, "", ""]).encode() + body
    )


def chunked(body):
    return b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (body[:50], body[50:], b""))


def test_a_wacz_gives_each_page_once(items, zipped):
    data = zipped(
        {
            "archive/a.warc.gz": gzip.compress(response(PAGE)),
            "pages/pages.jsonl": '{"text": "Mira"}',
            "datapackage.json": "{}",
        }
    )
    assert pages(items(data)) == [("in:archive/a.warc.gz:1", PAGE)]


WHOLE = {
    "brotli": response(brotli.compress(PAGE), "Content-Encoding: br"),
    "zstd": response(zstd.compress(PAGE), "Content-Encoding: zstd"),
    "deflate": response(zlib.compress(PAGE), "Content-Encoding: deflate"),
    "raw deflate": response(zlib.compress(PAGE, wbits=-15), "Content-Encoding: deflate"),
    "capital": response(chunked(PAGE), "Transfer-Encoding: Chunked"),
    "gzip, chunked": response(chunked(gzip.compress(PAGE)), "Transfer-Encoding: gzip, chunked"),
    "100": response(PAGE, before="HTTP/1.1 100 Continue\r\n\r\n"),
    "103": response(PAGE, before="HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"),
    "two types": response(PAGE, "Content-Type: text/html; charset=utf-8"),
    "two in one": record(b"HTTP/1.1 200 OK\r\nContent-Type: text/html, text/html\r\n\r\n" + PAGE),
    "stored decoded": response(PAGE, "Content-Encoding: br", "Transfer-Encoding: chunked", "Content-Length: 9"),
    "all of a range": response(PAGE, f"Content-Range: bytes 0-{len(PAGE) - 1}/{len(PAGE)}", status="206 Partial"),
}
CUT = {
    "gzip": response(gzip.compress(PAGE)[:200], "Content-Encoding: gzip"),
    "checksum": response(gzip.compress(PAGE)[:-8] + bytes(8), "Content-Encoding: gzip"),
    "brotli": response(brotli.compress(PAGE)[:-20], "Content-Encoding: br"),
    "zstd": response(zstd.compress(PAGE)[:-20], "Content-Encoding: zstd"),
    "deflate": response(zlib.compress(PAGE)[:-20], "Content-Encoding: deflate"),
    "206": response(PAGE, "Content-Range: bytes 0-99/5000", status="206 Partial"),
    "short": response(PAGE, f"Content-Length: {len(PAGE) + 1}"),
    "last chunk": response(chunked(PAGE)[:-5], "Transfer-Encoding: chunked"),
}


@pytest.mark.parametrize("kind", WHOLE)
def test_a_response_however_it_was_sent(items, kind):
    assert pages(items(WHOLE[kind] * 2)) == [("in:1", PAGE), ("in:2", PAGE)]


@pytest.mark.parametrize("kind", CUT)
def test_a_part_of_a_page_fails_alone(items, kind):
    first, second = items(CUT[kind] + response(PAGE))
    assert ("cut off" in str(first.error), second.data) == (True, PAGE)


def test_an_empty_response_is_skipped(items):
    assert [item.skipped or item.data for item in items(record(b"") + response(PAGE))] == ["empty response", PAGE]


@pytest.mark.parametrize(
    ("coding", "pack"),
    [("br", lambda data: brotli.compress(data, quality=1)), ("zstd", zstd.compress), ("deflate", zlib.compress)],
)
def test_a_body_is_unpacked_no_further_than_the_limit(items, coding, pack):
    assert isinstance(
        items(response(pack(bytes(5_000_000)), f"Content-Encoding: {coding}"), max_bytes=20_000)[0].error, LimitError
    )


MHTML = b"""From: <Saved by Blink>\r
Snapshot-Content-Location: https://a.example/\r
Date: Wed, 1 May 2024 12:00:00 +0200\r
MIME-Version: 1.0\r
Content-Type: multipart/related;\r
\tboundary="B"\r
\r
--B\r
Content-Type: text/html\r
Content-Transfer-Encoding: quoted-printable\r
\r
<html><p class=3D"a">Zo=C3=AB studies beet=\r
les</p>\r
--B--\r
"""


def test_a_page_saved_as_one_file(items):
    document = read_item(items(MHTML)[0])
    assert (document.text, document.url) == ("Zoë studies beetles", "https://a.example/")
    assert document.retrieved == "2024-05-01T10:00:00Z"
    with pytest.raises(InputError, match="cut off"):
        read_item(items(MHTML[:-15])[0])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.data())
def test_a_damaged_container_gives_items_and_never_raises(items, zipped, data):
    whole = [zipped(FILES), tarred(FILES), MHTML, b'id,text\n1,"a\nb"\n', b'[{"text": "a"}]', *WHOLE.values()]
    damaged = bytearray(data.draw(st.sampled_from(whole)))
    for place, byte in data.draw(
        st.lists(st.tuples(st.integers(0, len(damaged) - 1), st.integers(0, 255)), max_size=4)
    ):
        damaged[place] = byte
    for item in items(bytes(damaged)):
        try:
            read_item(item)
        except InputError as error:
            assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize("line_end", [b"\n", b"\r", b"  \r\n"])
def test_a_page_saved_as_one_file_with_other_line_ends(items, line_end):
    resaved = MHTML.replace(b"=\r\n", b"=" + line_end) if b" " in line_end else MHTML.replace(b"\r\n", line_end)
    assert read_item(items(resaved)[0]).text == "Zoë studies beetles"
