"""JSON Lines that survive an interruption: each line is written whole and at once, and the run can be resumed."""

import json
import os
import shutil
import sys
from collections import deque
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, BinaryIO

from extractor.batch.earlier import Earlier
from extractor.batch.notes import Origin, note_line, notes_of, origin_of, read_options, real_file
from extractor.batch.walk import Found
from extractor.errors import UsageError
from extractor.ledger import Ledger
from extractor.read.files import own_id
from extractor.read.items import Item
from extractor.write.files import behind_link, draft_of, reporting

_REVISION_ENDING = ".revised.partial"


class Lines:
    """Lines to a file or to standard output, with no buffer that a kill could lose."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file = file
        self._name = name

    @classmethod
    def to_standard_output(cls) -> "Lines":
        return cls(os.fdopen(sys.stdout.fileno(), "wb", buffering=0, closefd=False), "standard output")

    @classmethod
    def to_file(cls, path: Path, name: object = None, *, keep: int = 0) -> "Lines":
        """The first `keep` bytes of the file stay."""
        with reporting(name or path):
            file = path.open("ab" if keep else "wb", buffering=0)
            if keep:
                file.truncate(keep)
        return cls(file, str(name or path))

    def write(self, line: bytes) -> None:
        with reporting(self._name):
            rest = memoryview(line)
            while rest:
                rest = rest[self._file.write(rest) :]

    def sync(self) -> None:
        with reporting(self._name):
            os.fsync(self._file.fileno())

    def close(self) -> None:
        with reporting(self._name):
            self._file.close()


class Journal:
    """An output of JSON Lines, with its notes. The caller holds its lock.

    It grows under its own name, or as a draft while an old output is still there. `options` are those that shape a
    record, by their flags.
    """

    def __init__(self, path: Path, options: dict[str, Any], *, resume: bool) -> None:
        self._path, self._options = path, options
        self._stack = ExitStack()
        self._ids = self._stack.enter_context(closing(Ledger()))
        self._admitted: deque[tuple[str, str, Origin]] = deque()
        self._file: tuple[Found | None, str] = None, ""
        self._earlier: Earlier | None = None
        self._writers: tuple[Lines, Lines] | None = None
        draft = draft_of(path)
        # A draft with notes is a run with --force that was interrupted.
        resumed = (draft if draft.is_file() and notes_of(draft).is_file() else path) if resume else None
        self.place = resumed or (draft if path.exists() else path)
        if resumed and resumed.is_file():
            try:
                with reporting(path):
                    self._earlier = self._stack.enter_context(closing(Earlier(resumed, self._ids)))
                self._require_same_options()
            except BaseException:
                self.close()
                raise

    def admit(self, found: Found, item: Item) -> str | None:
        """The page's id, or None if it is done. Each page admitted is then written or given up, in this order."""
        if found is not self._file[0]:
            self._file = found, real_file(found)
        due, origin = own_id(item), origin_of(item, found, self._file[1])
        if self._earlier and self._earlier.settles(due, origin):
            return None
        name = due if item.error and self._earlier else self._ids.unique(due)
        self._admitted.append((name, due, origin))
        return name

    def give_up(self) -> None:
        self._admitted.popleft()

    def write(self, line: bytes) -> None:
        name, due, origin = self._admitted.popleft()
        records, notes = self._open()
        notes.write(note_line(line, origin))
        records.write(line)
        if self._earlier:
            self._earlier.add(name, due, origin, line)

    def finish(self) -> None:
        """Call this once every page has had its turn."""
        records, notes = self._open()
        records.sync()
        records.close()
        if self._earlier and self._earlier.revise():
            self._rewrite(self._earlier, notes)
        notes.close()
        if self.place != self._path:
            with reporting(self._path):
                self.place.replace(behind_link(self._path))
                notes_of(self.place).replace(notes_of(self._path))

    def close(self) -> None:
        self._stack.close()

    def _require_same_options(self) -> None:
        before = read_options(self.place) if self._earlier and self._earlier.noted else None
        for flag, value in self._options.items():
            if before is not None and before.get(flag) != value:
                raise UsageError(
                    f"{self._path}: cannot resume with another {flag} than its records were made with; "
                    "repeat that run's options, or start again with --force"
                )

    def _open(self) -> tuple[Lines, Lines]:
        """Not before there is something to write, so that a run that does nothing leaves nothing."""
        if self._writers is None:
            earlier, path = self._earlier, notes_of(self.place)
            with reporting(self._path):
                kept = path.stat().st_size if earlier and earlier.noted else 0
                if not earlier and self.place != self._path:
                    self.place.unlink(missing_ok=True)  # it might be a link to another file
            notes = self._stack.enter_context(closing(Lines.to_file(path, self._path, keep=kept)))
            if not kept:
                notes.write(json.dumps(self._options).encode())
            records = Lines.to_file(self.place, self._path, keep=earlier.length if earlier else 0)
            self._writers = self._stack.enter_context(closing(records)), notes
            if self.place != self._path:
                with suppress(OSError):
                    shutil.copymode(self._path, self.place)
        return self._writers

    def _rewrite(self, earlier: Earlier, notes: Lines) -> None:
        """The notes then cover both the old lines and the new, so the file may be replaced at any moment."""
        place = behind_link(self.place)
        revision = Path(f"{place}{_REVISION_ENDING}")
        try:
            with reporting(self._path), closing(Lines.to_file(revision, self._path)) as records:
                shutil.copymode(place, revision)
                for line, origin in earlier.revised(place):
                    if origin:
                        notes.write(note_line(line, origin))
                    records.write(line)
                records.sync()
            with reporting(self._path):
                revision.replace(place)
        finally:
            with suppress(OSError):
                revision.unlink()
