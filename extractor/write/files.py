"""The one way to write a file: locked, under another name until it is whole, and then put in its place."""

import os
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from extractor.errors import OutputError, UsageError

DRAFT_ENDING, LOCK_ENDING, NOTES_ENDING = ".partial", ".lock", ".resume"

# The files that this process is writing, which a walk of their folder must not feed on.
growing: set[Path] = set()


@contextmanager
def reporting(name: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has had enough, as `head` does: the caller decides whether that is an error
    except OSError as error:
        raise OutputError(f"{name}: cannot write: {error.strerror or error}") from error
    except UnicodeEncodeError as error:
        raise OutputError(f"{name}: cannot write in {error.encoding}: open it as UTF-8, or in binary mode") from error


def is_stored(path: Path) -> bool:
    """False for a device or a pipe, which can only be written directly."""
    return not os.path.exists(path) or os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH110, PTH112, PTH113


def behind_link(path: Path) -> Path:
    return Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114 (Path's may raise)


def draft_of(path: Path) -> Path:
    return Path(f"{behind_link(path)}{DRAFT_ENDING}")


def hidden_beside(path: Path, ending: str) -> Path:
    path = behind_link(path)
    return path.with_name(f".{path.name}{ending}")


@contextmanager
def locked(paths: Collection[Path]) -> Iterator[None]:
    """Keep other runs from these outputs. Folders are made as needed, and removed again if they stay empty."""
    with ExitStack() as stack:
        for path in filter(is_stored, paths):
            with reporting(path):
                if path.parent.is_file():
                    raise OutputError(f"{path}: cannot write: {path.parent} is a file, not a folder")
                if path.is_dir():
                    raise OutputError(f"{path}: cannot write: it is a folder")
                for folder in reversed([folder for folder in path.parents if not folder.exists()]):
                    folder.mkdir(exist_ok=True)
                    stack.callback(_remove_if_empty, folder)
                stack.enter_context(_lock(path))
        yield


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    """The system lifts the lock however a run ends, so a lock file that a killed run left is in nobody's way."""
    name = hidden_beside(path, LOCK_ENDING)
    while True:
        with name.open("ab") as file:
            if not _take(file):
                raise UsageError(f"{path}: another run is writing to it")
            if not is_same_file(os.fstat(file.fileno()), name):
                continue  # its last holder removed it meanwhile
            try:
                yield
            finally:
                with suppress(OSError):
                    name.unlink()
            return


def _take(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # some network file systems have no locks
        return not isinstance(error, BlockingIOError | PermissionError)
    return True


def is_same_file(status: os.stat_result, other: str | Path | int) -> bool:
    try:
        return os.path.samestat(status, os.stat(other))  # noqa: PTH116 (may be a file descriptor)
    except OSError:
        return False


class Draft:
    """A file on its way to `path`, for which the caller holds the lock.

    One that `may_grow` is of use when cut short, and has its name from the start, unless that would cost an old file.
    """

    def __init__(self, path: Path, *, may_grow: bool = False) -> None:
        self.path = path
        self._is_stored = is_stored(path)
        self.place = path if not self._is_stored or (may_grow and not path.exists()) else draft_of(path)
        with reporting(path):
            if self.place != path:
                self.place.unlink(missing_ok=True)  # it might be a link to another file
            self.file = self.place.open("wb")
            if self.place != path and path.exists():
                shutil.copymode(path, self.place)

    def close(self) -> None:
        with reporting(self.path), self.file:
            self.file.flush()
            if self._is_stored:
                os.fsync(self.file.fileno())  # or a power cut could leave the new name on an empty file

    def publish(self) -> None:
        if self.place != self.path:
            with reporting(self.path):
                self.place.replace(behind_link(self.path))

    def abandon(self, *, keep: bool) -> None:
        with suppress(OSError):
            self.file.close()
        with suppress(OSError):
            if self._is_stored and not (self.place.stat().st_size and (keep or self.place == self.path)):
                self.place.unlink()


@contextmanager
def drafts(paths: Collection[Path], *, may_grow: bool = False) -> Iterator[list[BinaryIO]]:
    """Files that take their names together, once all are whole.

    If the input fails or the run is interrupted, what was done stays in the drafts. If writing fails, they are stumps.
    """
    opened: list[Draft] = []
    try:
        opened.extend(Draft(path, may_grow=may_grow) for path in paths)
        growing.update(draft.place for draft in opened)
        yield [draft.file for draft in opened]
        for draft in opened:
            draft.close()
    except BaseException as error:
        for draft in opened:
            draft.abandon(keep=not isinstance(error, OutputError))
        raise
    finally:
        growing.difference_update(draft.place for draft in opened)
    for draft in opened:
        draft.publish()
