"""One page's worth of a file, not yet read."""

from dataclasses import dataclass
from typing import Any

from extractor.errors import InputError


@dataclass(frozen=True)
class Item:
    """Cheap to make and to pickle. Exactly one of `data`, `text`, `record`, `error` and `skipped` is set."""

    id: str  # the file's name, and `:N` for a line of JSON Lines or a record of a WARC
    url: str | None = None
    retrieved: str | None = None
    data: bytes | None = None
    text: str | None = None
    record: dict[str, Any] | None = None  # one of our own, for `saved.parse_record`
    error: InputError | None = None  # its message gives the cause, and leaves naming the item to the caller
    skipped: str | None = None  # what it is instead of a page: "image", "script", "style sheet", "request record"
    key: str | None = None  # the id that a line of JSON Lines gave itself
    charset: str | None = None  # what the server said of `data`
