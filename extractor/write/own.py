"""Telling the files that we wrote from pages, by their first and last bytes."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from extractor.errors import InputError
from extractor.read.own import own_start
from extractor.read.streams import unpacked

RECORDS = "records"
SUMMARY_END = "Summarized by profile-extractor\n"

_BOM = rb"(?:\xef\xbb\xbf)?"
_STARTS = {
    RECORDS: rb'\s*+\[?\s*+\{\s*+"schema_version":\s*+\d+,\s*+"source":\s*+'
    rb'\{\s*+"id":\s*+"(?:[^"\\]|\\.)*+",\s*+"key":',
    "empty output": rb"\[\n\]\n\Z",
    "log": rb'extractor: \S|\{"id": "(?:[^"\\]|\\.)*+", "error": "\w+Error", "message": ',
}
_PATTERNS = {kind: re.compile(_BOM + b"(?:" + start + b")") for kind, start in _STARTS.items()}
_EMPTY_ENDINGS = (".jsonl", ".ndjson", ".bib", ".ris")
_HEAD_BYTES = _TAIL_BYTES = 8192


def own_kind(path: str | Path) -> str | None:
    """What a regular file is, if it is an output of ours."""
    try:
        with Path(path).open("rb") as file:
            head = file.read(_HEAD_BYTES)
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _TAIL_BYTES, 0))
            tail = file.read()
            if head.startswith(b"\x1f\x8b"):
                file.seek(0)
                head = unpacked(file)[0]
    except (OSError, InputError):
        return None  # whoever reads it as a page will say why it cannot be read
    if not size:
        return "empty output" if os.fspath(path).endswith(_EMPTY_ENDINGS) else None
    if tail.endswith(SUMMARY_END.encode()):
        return "summary"
    if head.startswith(b"PAR1"):
        return "table" if _is_our_parquet(path) else None
    if head.startswith(b"PK\x03\x04"):
        return "table" if _is_our_workbook(path) else None
    kind = next((kind for kind, pattern in _PATTERNS.items() if pattern.match(head)), None)
    return kind or own_start(head) or (RECORDS if _starts_with_a_record(path, head) else None)


def _starts_with_a_record(path: str | Path, head: bytes) -> bool:
    """For records whose keys another tool has put in order."""
    if not head.startswith(b'{"activities"'):
        return False
    with suppress(OSError, ValueError, RecursionError), Path(path).open("rb") as file:
        return json.loads(file.readline(1 << 26)).keys() >= {"schema_version", "person", "coauthors"}  # type: ignore[no-any-return]
    return False


def _is_our_parquet(path: str | Path) -> bool:
    """The footer, whose length ends the file, starts with the names of the columns."""
    with suppress(OSError, ValueError), Path(path).open("rb") as file:
        file.seek(-8, os.SEEK_END)
        file.seek(-8 - int.from_bytes(file.read(4), "little"), os.SEEK_END)
        return re.search(rb"(?s)\tsource_id.{1,16}(?:name|id|publication_id|page_id)", file.read(96)) is not None
    return False


def _is_our_workbook(path: str | Path) -> bool:
    import zipfile

    with suppress(Exception), zipfile.ZipFile(path) as archive, archive.open("xl/workbook.xml") as sheets:
        names = sheets.read(_HEAD_BYTES)
        return all(b'name="%s"' % name in names for name in (b"people", b"affiliations", b"coauthors"))
    return False
