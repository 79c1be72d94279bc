"""JSON Lines, and JSON laid out for reading, as items."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, BinaryIO, NamedTuple

from extractor.errors import InputError, LimitError
from extractor.read.charsets import decode, find_encoding
from extractor.read.item import Item
from extractor.read.limits import too_many_bytes
from extractor.read.streams import HEAD_BYTES, read_at_most

# In order of preference, without case or underscores. HTML comes first because it says more than its text.
_TEXT_FIELDS = ("html", "rawhtml", "text", "markdown", "content", "rawcontent", "pagecontent", "rawtext", "body")
_URL_FIELDS = ("url", "uri", "sourceurl", "pageurl", "warctargeturi", "link")
_KEY_FIELDS = ("id", "docid", "pageid", "key")
_DATE_FIELDS = (
    *("retrieved", "retrievedat", "crawldate", "crawled", "crawledat", "crawltime", "fetched", "fetchedat"),
    *("fetchtime", "scrapedat", "datedownload", "warcdate", "timestamp", "date"),
)
_JSON_NAME = re.compile(r"\.(?:jsonl?|ndjson)(?:\.gz)?$", re.IGNORECASE)
_OBJECT_START = re.compile(r'\{\s*+"[^"\n]{0,200}"\s*+:')
_LAID_OUT = re.compile(r'(?:\[\s*+\{\s*+|\{[ \t\r]*+\n\s*+)"[^"\n]{0,200}"\s*+:|\[\s*+\]\s*+\Z')
_WAYBACK_TIME = re.compile(r"(?:19|20)\d{12}")
_LINES_SAMPLED = 20
_SKIPPED_AT_MOST = 10  # times the limit: a line longer than that is a bomb, and its end is not waited for
_DECODER = json.JSONDecoder(strict=False)


class Layout(NamedTuple):
    lines: bool  # one value a line
    encoding: str


def json_layout(name: str, head: bytes) -> Layout | None:
    """None for a file that is not JSON, such as a page whose text begins with a scrap of a script."""
    if b"{" not in head and not _JSON_NAME.search(name):
        return None
    found = find_encoding(head[:4096]) or ""
    encoding = found if found.startswith(("utf-16", "utf-32")) else "utf-8"  # otherwise each line is decoded alone
    text = head.decode(encoding, "replace").lstrip("\ufeff \t\r\n")
    named = bool(_JSON_NAME.search(name))
    if _LAID_OUT.match(text):
        return Layout(False, encoding) if named or not _text_follows(text) else None
    lines = [line for line in text.split("\n", _LINES_SAMPLED)[:_LINES_SAMPLED] if line.strip()]
    objects = sum(bool(_OBJECT_START.match(line.lstrip())) for line in lines)
    if named and (objects or not text or text.startswith("{")):
        return Layout(True, encoding)
    mostly = 2 * objects > len(lines) and (objects > 1 or not _text_follows(text))
    return Layout(True, encoding) if mostly or (objects and '{"schema_version"' in lines[0]) else None


def _text_follows(text: str) -> bool:
    try:
        return text[_DECODER.raw_decode(text)[1] :].lstrip()[:1] not in "{["
    except (ValueError, RecursionError):
        return False


def iter_json(stream: BinaryIO, name: str, layout: Layout, text_field: str | None, max_bytes: int) -> Iterator[Item]:
    values = _line_values(stream, layout.encoding, max_bytes) if layout.lines else _laid_out_values(stream, max_bytes)
    for number, value in values:
        item_id = f"{name}:{number}"
        yield Item(item_id, error=value) if isinstance(value, InputError) else _item(item_id, value, text_field)


def _line_values(stream: BinaryIO, encoding: str, max_bytes: int) -> Iterator[tuple[int, Any]]:
    """Each line's number, and its value or the error that stands for it."""
    # Latin-1 passes bytes through, so that each line is decoded alone.
    narrow = encoding == "utf-8"
    lines = io.TextIOWrapper(stream, "latin-1" if narrow else encoding, "replace", newline="\n")
    number = blank = 0
    while True:
        number += 1
        try:
            line = lines.readline(max_bytes + 1)
            if len(line) > max_bytes and not line.endswith("\n"):
                _pass_rest_of_line(lines, _SKIPPED_AT_MOST * max(max_bytes, 1 << 24))
                yield number, too_many_bytes(max_bytes)
                continue
            blank = blank + 1 if line.isspace() else 0
            if blank > 1 << 20:
                raise LimitError("over a million empty lines in a row; the rest of the file is not read")
        except InputError as error:
            yield number, error
            return
        if not line:
            return
        if blank:
            continue
        try:
            if line := (line if line.isascii() or not narrow else decode(line.encode("latin-1"))).strip("\ufeff\r\n "):
                yield number, _DECODER.decode(line)
        except InputError as error:
            yield number, error
        except (ValueError, RecursionError) as error:
            yield number, _invalid(error)


def _pass_rest_of_line(lines: io.TextIOWrapper, patience: int) -> None:
    while (piece := lines.readline(HEAD_BYTES)) and not piece.endswith("\n"):
        patience -= len(piece)
        if patience < 0:
            raise LimitError("a line is many times larger than the limit; the rest of the file is not read")


def _laid_out_values(stream: BinaryIO, max_bytes: int) -> Iterator[tuple[int, Any]]:
    """The objects of an array, or objects one after another as jq prints them."""
    data = read_at_most(stream, max_bytes + 1)
    if len(data) > max_bytes:
        raise LimitError(f"{too_many_bytes(max_bytes)}; as JSON Lines it could be of any size")
    text = decode(data).lstrip("\ufeff").strip()
    in_array = text.startswith("[")
    number, position = 0, int(in_array)
    while True:
        while position < len(text) and text[position] in " \t\r\n,":
            position += 1
        if text[position : position + 2] == ("]" if in_array else ""):
            return
        number += 1
        try:
            value, position = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            yield number, _invalid(error)
            return
        yield number, value


def _invalid(error: Exception) -> InputError:
    if not isinstance(error, json.JSONDecodeError):
        return InputError("not valid JSON: it is nested too deeply, or holds an endless number")
    if error.pos >= len(error.doc) or error.msg.startswith("Unterminated"):
        return InputError("not valid JSON: it is cut off")
    return InputError(f"not valid JSON ({error.msg.removesuffix(' at')} at character {error.pos + 1})")


def _item(item_id: str, value: Any, text_field: str | None) -> Item:
    if not isinstance(value, dict):
        return Item(item_id, error=InputError("not a JSON object"))
    if "schema_version" in value:
        return Item(item_id, record=value)
    nested = value.get("metadata") or value.get("meta")
    fields = {_plain_name(name): field for name, field in (nested.items() if isinstance(nested, dict) else ())}
    fields |= {_plain_name(name): field for name, field in value.items()}
    key = _first(fields, _KEY_FIELDS)
    url = _first(fields, _URL_FIELDS) or (key if key and key.startswith(("http://", "https://")) else None)
    retrieved = _crawl_date(_first(fields, _DATE_FIELDS))
    candidates = [_named(value, text_field)] if text_field else [fields.get(name) for name in _TEXT_FIELDS]
    if texts := [candidate for candidate in candidates if isinstance(candidate, str)]:
        return Item(item_id, url, retrieved, key=key, text=next(filter(None, texts), ""))
    wanted = f"the field {text_field!r}" if text_field else "a field such as 'text' or 'html'"
    present = ", ".join(repr(name[:40]) for name in list(value)[:12]) or "none"
    error = InputError(f"no text in {wanted} (its fields: {present}); name the right one with --text-field")
    return Item(item_id, url, retrieved, key=key, error=error)


def _plain_name(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def _named(value: Any, path: str) -> Any:
    """A field by its name, or by a path such as `page.body`."""
    for name in [path] if path in value else path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> str | None:
    values = (fields.get(name) for name in names)
    found = next((str(value) for value in values if type(value) in (str, int, float) and value != ""), None)
    return found and found.encode("utf-8", "replace").decode()  # JSON can spell half a character, and no file can


def _crawl_date(written: str | None) -> str | None:
    """As written, but for the two ways of writing a time as a number, which become ISO 8601."""
    with suppress(ValueError):
        if written and _WAYBACK_TIME.fullmatch(written):
            return datetime.strptime(written, "%Y%m%d%H%M%S").isoformat() + "Z"
        if written and re.fullmatch(r"\d{10}(?:\d{3}|\.\d+)?", written):
            return datetime.fromtimestamp(int(written[:10]), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return written
