"""Finding the files of a run."""

import os
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from extractor.batch.ledger import Ledger, in_order

ERRORS_ENDING = ".errors.jsonl"
# Images, scripts, style sheets and fonts are told by their content, when they are read.
CLUTTER_ENDINGS = (
    ERRORS_ENDING,
    ".partial",
    ".js.map",
    ".css.map",
    ".wasm",
    ".swf",
    ".mp3",
    ".mp4",
    ".mov",
    ".wav",
    ".webm",
)
CLUTTER_NAMES = ("thumbs.db", "desktop.ini", "__macosx")


class Found(NamedTuple):
    """A file to read, or one that was passed over, or a place that cannot be read."""

    path: str
    size: int = 0
    named: bool = False
    skipped: bool = False
    error: OSError | None = None

    @property
    def name(self) -> str:
        """The path as text that any file can hold, even if its bytes are in some other encoding."""
        return os.fsencode(self.path).decode("utf-8", "backslashreplace")


STANDARD_INPUT = Found("-", named=True)


def walk(roots: Iterable[str | Found], outputs: Collection[Path | int] = ()) -> Iterator[Found]:
    """Each file once, in an order that depends on names alone.

    `outputs` are the paths or file descriptors that the run writes to, which must not be read back in.
    """
    with closing(Ledger()) as visited:
        for root in roots:
            if isinstance(root, Found):
                yield root
                continue
            # A stack of listings instead of recursion, since crawler traps make very deep folders.
            stack: list[Iterator[str]] = [iter([root])]
            while stack:
                path = next(stack[-1], None)
                if path is None:
                    stack.pop()
                    continue
                found = _look_at(path, len(stack) == 1, visited, outputs)
                if isinstance(found, Found):
                    yield found
                else:
                    stack.append(found)


def _look_at(path: str, named: bool, visited: Ledger, outputs: Collection[Path | int]) -> Found | Iterator[str]:
    """A file, or the listing of a folder."""
    skipped = Found(path, skipped=True)
    name = Path(path).name.lower()
    if not named and (name.startswith(".") or name in CLUTTER_NAMES or name.endswith(CLUTTER_ENDINGS)):
        return skipped
    try:
        status = os.stat(path)  # noqa: PTH116 (Path would take "" for the working folder)
        if not named and any(is_same_file(status, output) for output in outputs):
            return skipped
        if stat.S_ISDIR(status.st_mode):
            return _listing(path) if visited.add(os.path.realpath(path)) == 1 else skipped
    except OSError as error:
        return Found(path, error=error)
    if not named and not stat.S_ISREG(status.st_mode):
        return skipped
    if visited.add(os.fspath(Path(path).absolute())) > 1:
        return skipped
    return Found(path, status.st_size, named)


def _listing(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        paths = in_order(entry.path for entry in entries)
        first = next(paths, None)  # reads the whole folder now, where an error can be caught
    return iter(()) if first is None else chain([first], paths)


def is_same_file(status: os.stat_result, other: Path | int) -> bool:
    try:
        return os.path.samestat(status, os.stat(other))  # noqa: PTH116 (may be a file descriptor)
    except OSError:
        return False
