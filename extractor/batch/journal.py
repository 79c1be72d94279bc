"""JSON Lines files that survive an interruption: each line is written whole and at once, and can be resumed after."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from extractor.batch.ledger import Ledger
from extractor.errors import OutputError, UsageError

RECORD_START = b'{"schema_version"'
JSON_STRING = rb'"(?:[^"\\]|\\.)*+"'
# The id leads each line that we write, so resuming need not parse gigabytes.
LEADING_ID = re.compile(re.escape(RECORD_START) + rb':\d+,"source":\{"id":(' + JSON_STRING + rb")")


class Journal:
    """Lines to a file or to standard output, with no buffer that a kill could lose."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file = file
        self._name = name

    @classmethod
    def to_standard_output(cls) -> "Journal":
        return cls(os.fdopen(sys.stdout.fileno(), "wb", buffering=0, closefd=False), "standard output")

    @classmethod
    def create(cls, path: Path) -> "Journal":
        journal = cls._locked(path)
        if path.is_file():
            with _writing(str(path)):
                journal._file.truncate(0)
        return journal

    @classmethod
    def resume(cls, path: Path, done: Ledger) -> "Journal":
        """Add the ids of the file's records to `done`, and cut off a half-written last line."""
        journal = cls._locked(path)
        try:
            with _writing(str(path)):
                journal._file.truncate(_read_ids(path, done))
        except BaseException:
            journal.close()
            raise
        return journal

    @classmethod
    def _locked(cls, path: Path) -> "Journal":
        with _writing(str(path)):
            path.parent.mkdir(parents=True, exist_ok=True)
            file = path.open("ab", buffering=0)
        if path.is_file() and not _lock(file):
            file.close()
            raise UsageError(f"{path}: another run is writing to it")
        return cls(file, str(path))

    def write(self, line: bytes) -> None:
        with _writing(self._name):
            rest = memoryview(line)
            while rest:
                rest = rest[self._file.write(rest) :]

    def close(self) -> None:
        with _writing(self._name):
            self._file.close()


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"{name}: cannot write: {error.strerror or error}") from error


def _lock(file: BinaryIO) -> bool:
    """False if another run holds the file. The system lifts the lock however a run ends."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):  # some network file systems have no locks
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
    return True


def _read_ids(path: Path, done: Ledger) -> int:
    """The length of the file's whole lines."""
    length = 0
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if _is_half_written(line):
                break
            if line.strip():
                name = _id_of(line)
                if name is None:
                    raise UsageError(f"{path}: cannot resume: line {number} is not one of our records")
                done.add(name)
            length += len(line)
    return length


def _is_half_written(line: bytes) -> bool:
    # After a power cut, a file may end in zeros.
    return not line.endswith(b"\n") and RECORD_START.startswith(line.rstrip(b"\0")[: len(RECORD_START)])


def _id_of(line: bytes) -> str | None:
    if not line.endswith(b"\n"):
        return None
    leading = LEADING_ID.match(line)
    try:
        if leading and line.endswith(b"}\n"):
            return str(json.loads(leading[1]))
        record = json.loads(line)
        return str(record["source"]["id"]) if "schema_version" in record else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
