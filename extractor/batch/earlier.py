"""The records in an output that is being resumed: which pages they settle, and which of them are out of date."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from extractor.batch.notes import STREAM, Origin, digest, read_notes
from extractor.errors import UsageError
from extractor.ledger import Ledger, Scratch, as_bytes, as_text
from extractor.read.files import file_id

RECORD_START = b'{"schema_version"'
_JSON_STRING = rb'"(?:[^"\\]|\\.)*+"'
# The id leads each line that we write, so resuming need not parse gigabytes.
_LEADING_ID = re.compile(re.escape(RECORD_START) + rb':\d+,"source":\{"id":(' + _JSON_STRING + rb")")
_REPEAT = re.compile(r"#\d+$")

# A row a record, in the file's order. `met` marks those whose pages are in this run, and `due` is the id that a fresh
# run would give. A record with no note has no `content`; its `owner` and `text` are all that can be told of its page.
_SCHEMA = """
CREATE TABLE notes (line PRIMARY KEY, file, part, content) WITHOUT ROWID;
CREATE TABLE records (id, place, file, part, content, owner, text, met DEFAULT 0, due);
CREATE INDEX by_content ON records (content, file, met);
CREATE INDEX by_place ON records (place, met);
CREATE INDEX by_part ON records (file, part, met);
"""
_OUT_OF_DATE = """
SELECT rowid FROM records AS old WHERE NOT met AND (
  content IS NOT NULL AND file != :stream AND EXISTS (
    SELECT 1 FROM records AS new INDEXED BY by_part
    WHERE new.file = old.file AND new.part = old.part AND new.met = 1 AND new.rowid > old.rowid)
  OR content IS NULL AND EXISTS (
    SELECT 1 FROM records AS new INDEXED BY by_place WHERE new.place = old.place AND new.met = 1
    AND (new.text = old.text OR new.owner = old.owner AND new.file != :stream))
)""".replace(":stream", f"CAST('{STREAM}' AS BLOB)")


class Earlier:
    def __init__(self, output: Path, ids: Ledger) -> None:
        """Reads the output, and adds its ids to `ids`."""
        self._scratch = Scratch(_SCHEMA, cache_megabytes=32)
        self.length = 0  # of the whole lines
        self.noted = self.unnoted = 0
        self._has_moved = False
        notes = ((note.line, as_bytes(note.origin.file), *note.origin[1:]) for note in read_notes(output))
        self._scratch.run_many("REPLACE INTO notes VALUES (?, ?, ?, ?)", notes)
        with output.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if _is_half_written(line):
                    break
                self.length += len(line)
                if not line.strip():
                    continue
                if (name := id_of(line)) is None:
                    self.close()
                    raise UsageError(f"{output}: cannot resume: line {number} is not one of our records")
                ids.add(name)
                note = self._scratch.run(
                    "SELECT file, part, content FROM notes WHERE line = ?", digest(line)
                ).fetchone()
                self.noted, self.unnoted = self.noted + bool(note), self.unnoted + (not note)
                self._insert(name, name, note or (None, None, None), None if note else line)

    def settles(self, name: str, origin: Origin) -> bool:
        """Whether the page is done: the same content from the same file, or under the same id in a moved folder."""
        file = as_bytes(origin.file)
        unmet = "SELECT rowid, id, file FROM records INDEXED BY {} WHERE met = 0 AND content = ? AND {} = ? LIMIT 1"
        row = self._scratch.run(unmet.format("by_content", "file"), origin.content, file).fetchone()
        row = row or self._scratch.run(unmet.format("by_place", "place"), origin.content, _place(name)).fetchone()
        if row is None:
            return False
        number, old = row[0], as_text(row[1])
        # A line that has moved gets its new number. A file that is merely named another way keeps its id.
        due = name if _line_number(old) != _line_number(name) else None
        if due is None and _REPEAT.search(old) and not _REPEAT.search(name):
            due = _REPEAT.sub("", old)  # the record that made it a repeat may be about to go
        self._scratch.run(
            "UPDATE records SET met = 1, due = ?, file = ?, part = ? WHERE rowid = ?",
            *(due and as_bytes(due), file, origin.part, number),
        )
        self._has_moved |= row[2] != file
        return True

    def add(self, name: str, due: str, origin: Origin, line: bytes) -> None:
        """Note a record that this run has appended."""
        number = self._insert(name, due, (as_bytes(origin.file), *origin[1:]), line if self.unnoted else None)
        self._scratch.run("UPDATE records SET met = 1, due = ? WHERE rowid = ?", as_bytes(due), number)

    def revise(self) -> bool:
        """Drop the records of pages that have changed, and settle the ids. False if the file is right as it is."""
        run = self._scratch.run
        run(f"CREATE TABLE dropped AS {_OUT_OF_DATE}")
        changed = run("UPDATE records SET id = NULL, due = NULL WHERE rowid IN dropped").rowcount > 0
        run("CREATE TABLE renamed (number INTEGER PRIMARY KEY, id)")
        with closing(Ledger()) as ids:
            for (name,) in run("SELECT id FROM records WHERE id IS NOT NULL AND (due IS NULL OR due = id)"):
                ids.add(as_text(name))
            for number, name, due in run("SELECT rowid, id, due FROM records WHERE due != id ORDER BY rowid"):
                if (new := as_bytes(ids.unique(as_text(due)))) != name:
                    run("INSERT INTO renamed VALUES (?, ?)", number, new)
                    changed = True
        return changed or self._has_moved

    def revised(self, output: Path) -> Iterator[tuple[bytes, Origin | None]]:
        """The lines that remain after `revise`."""
        rows = self._scratch.run(
            "SELECT records.id, renamed.id, file, part, content "
            "FROM records LEFT JOIN renamed ON number = records.rowid ORDER BY records.rowid"
        )
        with output.open("rb") as lines:
            for line, (name, new, file, part, content) in zip(filter(bytes.strip, lines), rows, strict=True):
                if name is not None:
                    origin = Origin(as_text(file), part, content) if content is not None else None
                    yield line if new is None else _with_id(line, as_text(new)), origin

    def close(self) -> None:
        self._scratch.close()

    def _insert(self, name: str, place: str, note: tuple[Any, ...], line: bytes | None) -> int | None:
        owner, text = _owner_and_text(line) if line else (None, None)
        return self._scratch.run(
            "INSERT INTO records (id, place, file, part, content, owner, text) VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(as_bytes(name), _place(place), *note, owner, text),
        ).lastrowid


def _owner_and_text(line: bytes) -> tuple[bytes | None, bytes | None]:
    try:
        record = json.loads(line)
        owner, text = record["person"]["name"], record["source"]["sha256"]
        return as_bytes(owner) if owner else None, as_bytes(text) if text else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None, None


def _place(name: str) -> bytes:
    """An id, whichever way its path is spelt."""
    name = _REPEAT.sub("", name)
    return as_bytes(name if "\0" in name or not name else file_id(os.path.relpath(name)))


def _line_number(name: str) -> str:
    number = _REPEAT.sub("", name).rpartition(":")[2]
    return number if number.isdigit() else ""


def _with_id(line: bytes, name: str) -> bytes:
    if leading := _LEADING_ID.match(line):
        spelt = json.dumps(name, ensure_ascii=not name.isprintable()).encode()
        return line[: leading.start(1)] + spelt + line[leading.end(1) :]
    record = json.loads(line)
    record["source"]["id"] = name
    return json.dumps(record).encode() + b"\n"


def _is_half_written(line: bytes) -> bool:
    # After a power cut, a file may end in zeros.
    return not line.endswith(b"\n") and RECORD_START.startswith(line.rstrip(b"\0")[: len(RECORD_START)])


def id_of(line: bytes) -> str | None:
    if not line.endswith(b"\n"):
        return None
    leading = _LEADING_ID.match(line)
    try:
        if leading and line.endswith(b"}\n"):
            return str(json.loads(leading[1]))
        record = json.loads(line)
        return str(record["source"]["id"]) if "schema_version" in record and "person" in record else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
