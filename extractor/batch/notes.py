"""What resuming must know and a record does not say: each page's source and content, and the run's options.

These notes lie in a hidden file beside the output, so that a record is the same wherever it is made and written.
The first line holds the options; each further one is a Note, found by the digest of its record's line.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from extractor.batch.walk import STANDARD_INPUT, Found
from extractor.errors import InputError
from extractor.ledger import as_bytes
from extractor.read.files import file_id, own_id
from extractor.read.items import Item
from extractor.write.files import NOTES_ENDING, hidden_beside

STREAM = "-"
_NUMBERED = re.compile(r":\d+$")


class Origin(NamedTuple):
    """Where a page comes from, however its file was named, and what it held."""

    file: str  # the real path, or STREAM
    part: str  # a digest of what tells it from the file's other pages
    content: str


class Note(NamedTuple):
    line: str
    origin: Origin


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest_of_file(path: Path) -> str:
    """For a file that an option names. Of a folder, its listing."""
    try:
        if path.is_dir():
            return digest(as_bytes(repr(sorted((each.name, each.stat().st_size) for each in path.iterdir()))))
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def real_file(found: Found) -> str:
    is_stream = found is STANDARD_INPUT or not os.path.isfile(found.path)  # noqa: PTH113
    return STREAM if is_stream else file_id(os.path.realpath(found.path))


def origin_of(item: Item, found: Found, file: str) -> Origin:
    part = item.id.removeprefix(found.name)
    # Lines move, so a line is known by its number only if it has no id and no address.
    if item.record is not None:
        part = own_id(item)
    elif _NUMBERED.search(part) and (name := item.key or item.url):
        part = f"{_NUMBERED.sub('', part)} {name}"
    body = item.data if item.data is not None else as_bytes(item.text or "")
    content = digest(as_bytes(json.dumps([item.url, item.retrieved, item.key, item.record])) + body)
    return Origin(file, digest(as_bytes(part)), "" if item.error else content)


def notes_of(output: Path) -> Path:
    return hidden_beside(output, NOTES_ENDING)


def note_line(line: bytes, origin: Origin) -> bytes:
    """It starts a new line, as the note before it may have been cut short."""
    return b"\n" + json.dumps([digest(line), *origin]).encode()


def read_options(output: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError), notes_of(output).open("rb") as lines:
        options = json.loads(lines.readline())
        return options if isinstance(options, dict) else None
    return None


def read_notes(output: Path) -> Iterator[Note]:
    """Damaged or missing notes cost only time: their pages are extracted again."""
    with suppress(OSError), notes_of(output).open("rb") as lines:
        lines.readline()
        for text in lines:
            with suppress(ValueError, TypeError):
                line, file, part, content = map(str, json.loads(text))
                yield Note(line, Origin(file, part, content))
