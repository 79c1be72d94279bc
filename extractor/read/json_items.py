"""JSON Lines, and JSON laid out for reading, as items."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple

from extractor.errors import InputError, LimitError
from extractor.read.charsets import decode, wide_encoding
from extractor.read.item import Item
from extractor.read.limits import MAX_RECORD_BYTES, too_many_bytes
from extractor.read.page_fields import page_item
from extractor.read.sniff import is_html_page, is_pdf, suffix_of
from extractor.read.streams import HEAD_BYTES

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_OBJECT_START = re.compile(r'\{\s*+"[^"\n]{0,200}"\s*+:')
_LAID_OUT = re.compile(r'(?:\[\s*+\{\s*+|\{[ \t\r]*+\n\s*+)"[^"\n]{0,200}"\s*+:|\[\s*+\]\s*+\Z')
_RECORD_START = re.compile(r'[\s\ufeffï»¿]*+\{\s*+"schema_version":\s*+\d+,\s*+"source":\s*+\{\s*+"id":')
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*+")
_LONGEST_WORD = len("-Infinity")  # which the end of a block may cut
_LINES_SAMPLED = 20
_SKIPPED_AT_MOST = 10  # times the limit: a line longer than that is a bomb, and its end is not waited for
_DECODER = json.JSONDecoder(strict=False)


class Layout(NamedTuple):
    lines: bool  # one value a line
    encoding: str | None  # None where each value's is found alone


def json_layout(name: str, head: bytes) -> Layout | None:
    """None for a file that is not JSON, such as a page whose text begins with a scrap of a script."""
    named = suffix_of(name) in _SUFFIXES
    if (not named and b"{" not in head and b"[" not in head[:8]) or is_html_page(head) or is_pdf(head):
        return None
    encoding = wide_encoding(head)
    text = head.decode(encoding or "utf-8", "replace").lstrip("\ufeff \t\r\n")
    if _LAID_OUT.match(text):
        return Layout(False, encoding) if named or not _text_follows(text) else None
    lines = [line for line in text.split("\n", _LINES_SAMPLED)[:_LINES_SAMPLED] if line.strip()]
    objects = sum(bool(_OBJECT_START.match(line.lstrip())) for line in lines)
    if not objects and text.startswith(("[", "{")) and _is_data(text):
        return Layout(False, encoding)
    mostly = 2 * objects > len(lines) and (objects > 1 or not _text_follows(text))
    if named or mostly or (objects and '{"schema_version"' in lines[0]):
        return Layout(bool(objects) or not text.startswith("["), encoding)
    return None


def _is_data(text: str) -> bool:
    """Whole JSON, but not a list of sentences, which is how some scrapers save a page's text."""
    try:
        value = _DECODER.decode(text)
    except (ValueError, RecursionError):
        return False
    is_strings = isinstance(value, list) and all(isinstance(each, str) for each in value)
    return bool(value) and not (is_strings and any(" " in each.strip() for each in value))


def _text_follows(text: str) -> bool:
    try:
        return text[_DECODER.raw_decode(text)[1] :].lstrip()[:1] not in "{["
    except (ValueError, RecursionError):
        return False


def iter_json(stream: BinaryIO, name: str, layout: Layout, text_field: str | None, max_bytes: int) -> Iterator[Item]:
    # Latin-1 passes bytes through, so that each value is decoded alone.
    text = io.TextIOWrapper(stream, layout.encoding or "latin-1", "replace", newline="\n")
    values = (_line_values if layout.lines else _laid_out_values)(text, layout.encoding is None, max_bytes)
    first = list(islice(values, 1))
    if first and _is_orcid(first[0][1]):
        first += islice(values, 1)
        if len(first) == 1:  # a file of one record is a page, and goes by its own name
            yield replace(_item(name, first[0][1], text_field), id=name)
            return
    for number, value in chain(first, values):
        item_id = f"{name}:{number}"
        yield Item(item_id, error=value) if isinstance(value, InputError) else _item(item_id, value, text_field)


def _limit(start: str, max_bytes: int) -> int:
    return max(max_bytes, MAX_RECORD_BYTES) if _RECORD_START.match(start) else max_bytes


def _decoded(value: str, undecoded: bool) -> str:
    return decode(value.encode("latin-1")) if undecoded and not value.isascii() else value


def _line_values(lines: io.TextIOWrapper, undecoded: bool, max_bytes: int) -> Iterator[tuple[int, Any]]:
    """Each line's number, and its value or the error that stands for it."""
    number = blank = 0
    while True:
        number += 1
        try:
            line = lines.readline(HEAD_BYTES)
            limit = _limit(line, max_bytes)
            if len(line) <= limit and not line.endswith("\n"):
                line += lines.readline(limit + 1 - len(line))
            if len(line) - line.endswith("\n") > limit:
                if not line.endswith("\n"):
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
            if line := _decoded(line, undecoded).strip("\ufeff\r\n "):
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


def _laid_out_values(text: io.TextIOWrapper, undecoded: bool, max_bytes: int) -> Iterator[tuple[int, Any]]:
    """The values of an array, or values one after another as jq prints them. One at a time is in memory."""
    pending = text.read(HEAD_BYTES).removeprefix("ï»¿").lstrip("\ufeff \t\r\n")
    in_array = pending.startswith("[")
    number, position, is_object_seen = 1, int(in_array), False
    while True:
        start = between.end() if (between := _BETWEEN_VALUES.match(pending, position)) else position
        if in_array and pending.startswith("]", start):
            in_array, position = False, start + 1
            continue
        limit = _limit(pending[start : start + 200], max_bytes)
        try:
            value, end = _DECODER.raw_decode(pending, start)
        except (ValueError, RecursionError) as error:
            fault = _invalid(error)
            if "cut off" in str(fault) or len(pending) - start < HEAD_BYTES:
                if len(pending) - position > max(limit, HEAD_BYTES):
                    fault = LimitError(f"{too_many_bytes(max_bytes)}; the rest of the file is not read")
                # Doubling keeps the time linear, though each try starts the value anew.
                elif more := text.read(max(HEAD_BYTES, len(pending) - position)):
                    pending, position = pending[position:] + more, 0
                    continue
                elif start == len(pending) and not in_array:
                    return
            yield number, fault
            return
        if not (is_object_seen := is_object_seen or isinstance(value, dict)):
            raise InputError("the file is JSON, but holds no objects with pages")
        if end - start > limit:
            value = too_many_bytes(max_bytes)
        elif undecoded and not pending[start:end].isascii():
            try:
                value = _DECODER.decode(_decoded(pending[start:end], undecoded))
            except (InputError, ValueError, RecursionError) as error:
                value = error if isinstance(error, InputError) else _invalid(error)
        yield number, value
        number, position = number + 1, end


def _invalid(error: Exception) -> InputError:
    if not isinstance(error, json.JSONDecodeError):
        return InputError("not valid JSON: it is nested too deeply, or holds an endless number")
    if error.pos >= len(error.doc) - _LONGEST_WORD * (len(error.doc) >= HEAD_BYTES) or error.msg.startswith(
        "Unterminated"
    ):
        return InputError("not valid JSON: it is cut off")
    return InputError(f"not valid JSON ({error.msg.removesuffix(' at')} at character {error.pos + 1})")


def is_record(value: dict[str, Any], text_field: str | None = None) -> bool:
    """A crawler may write a `schema_version` too, but no `person` like ours beside its page."""
    if "schema_version" not in value:
        return False
    person = value.get("person")
    if isinstance(person, dict) and person.keys() >= {"name", "evidence"}:
        return True
    return page_item("", value, text_field).text is None


def _is_orcid(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and "orcid-identifier" in value
        and not value.keys().isdisjoint(("person", "activities-summary"))
    )


def _item(item_id: str, value: Any, text_field: str | None) -> Item:
    if not isinstance(value, dict):
        return Item(item_id, error=InputError("not a JSON object"))
    if is_record(value, text_field):
        return Item(item_id, record=value)
    if _is_orcid(value):
        return Item(item_id, text=json.dumps({"orcid-identifier": None} | value, ensure_ascii=False))
    return page_item(item_id, value, text_field)
