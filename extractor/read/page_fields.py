"""Which fields of a JSON object, or columns of a table, hold a page and what is known about it."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from extractor.errors import InputError
from extractor.read.item import Item

# In order of preference, without case or underscores. HTML comes first because it says more than its text.
_TEXT_FIELDS = ("html", "rawhtml", "text", "markdown", "content", "rawcontent", "pagecontent", "rawtext", "body")
_URL_FIELDS = ("url", "uri", "sourceurl", "pageurl", "warctargeturi", "link")
_KEY_FIELDS = ("id", "docid", "pageid", "key")
_DATE_FIELDS = (
    *("retrieved", "retrievedat", "crawldate", "crawled", "crawledat", "crawltime", "fetched", "fetchedat"),
    *("fetchtime", "scrapedat", "datedownload", "warcdate", "timestamp", "date"),
)
_WAYBACK_TIME = re.compile(r"(?:19|20)\d{12}")


def page_item(item_id: str, value: Mapping[str, Any], text_field: str | None) -> Item:
    nested = value.get("metadata") or value.get("meta")
    fields = {plain_name(name): field for name, field in (nested.items() if isinstance(nested, dict) else ())}
    fields |= {plain_name(name): field for name, field in value.items()}
    key = _first(fields, _KEY_FIELDS)
    url = _first(fields, _URL_FIELDS) or (key if key and key.startswith(("http://", "https://")) else None)
    retrieved = _crawl_date(_first(fields, _DATE_FIELDS))
    candidates = (
        [_named(value, text_field), fields.get(plain_name(text_field))]
        if text_field
        else [fields.get(name) for name in _TEXT_FIELDS]
    )
    if texts := [candidate for candidate in candidates if isinstance(candidate, str)]:
        return Item(item_id, url, retrieved, key=key, text=next(filter(None, texts), ""))
    if contents := [candidate for candidate in candidates if isinstance(candidate, bytes)]:
        return Item(item_id, url, retrieved, key=key, data=next(filter(None, contents), b""))
    return Item(item_id, url, retrieved, key=key, error=no_text(value, text_field))


def no_text(names: Iterable[str], text_field: str | None, word: str = "field") -> InputError:
    wanted = f"the {word} {text_field!r}" if text_field else f"a {word} such as 'text' or 'html'"
    present = ", ".join(repr(name[:40]) for name in list(names)[:12]) or "none"
    return InputError(f"no text in {wanted} (its {word}s: {present}); name the right one with --text-field")


def plain_name(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "").replace(" ", "").strip()


def names_the_page(name: str, text_field: str | None) -> bool:
    if text_field:
        return plain_name(name) in (plain_name(text_field), plain_name(text_field.partition(".")[0]))
    return plain_name(name) in _TEXT_FIELDS


def names_the_source(name: str) -> bool:
    return plain_name(name) in (*_URL_FIELDS, *_KEY_FIELDS, *_DATE_FIELDS, "metadata", "meta")


def _named(value: Any, path: str) -> Any:
    """A field by its name, or by a path such as `page.body`."""
    for name in [path] if path in value else path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> str | None:
    values = (value.isoformat() if isinstance(value := fields.get(name), date) else value for name in names)
    written = (str(value).strip() for value in values if type(value) in (str, int, float) and value == value)
    found = next(filter(None, written), None)
    return found and found.encode("utf-8", "replace").decode()  # JSON can spell half a character, and no file can


def _crawl_date(written: str | None) -> str | None:
    """As written, but for the two ways of writing a time as a number, which become ISO 8601."""
    with suppress(ValueError):
        if written and _WAYBACK_TIME.fullmatch(written):
            return datetime.strptime(written, "%Y%m%d%H%M%S").isoformat() + "Z"
        if written and re.fullmatch(r"\d{10}(?:\d{3}|\.\d+)?", written):
            return datetime.fromtimestamp(int(written[:10]), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return written
