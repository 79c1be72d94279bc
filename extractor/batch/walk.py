"""Finding the files of a run."""

import os
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from extractor.ledger import Ledger, in_order
from extractor.read.files import file_id
from extractor.read.sniff import asset_kind, pages_beside
from extractor.write.files import DRAFT_ENDING, LOCK_ENDING, NOTES_ENDING, growing, is_same_file
from extractor.write.own import RECORDS, own_kind

ERRORS_ENDING = ".errors.jsonl"
# Images, scripts, style sheets and fonts are told by their content, when they are read.
CLUTTER_ENDINGS = (ERRORS_ENDING, DRAFT_ENDING, ".js.map", ".css.map", ".wasm", ".swf")
MEDIA_ENDINGS = (".mp3", ".mp4", ".mov", ".wav", ".webm")
CLUTTER_NAMES = ("thumbs.db", "desktop.ini", "__macosx")

Outputs = Collection[Path | int]


class Found(NamedTuple):
    """A file to read, or one that was passed over, or a place that cannot be read."""

    path: str
    size: int = 0
    named: bool = False
    skipped: bool = False
    error: OSError | None = None
    own: str | None = None  # what it is, if it is an output of ours that is not to be read

    @property
    def name(self) -> str:
        return file_id(self.path)


STANDARD_INPUT = Found("-", named=True)


def walk(roots: Iterable[str | Found], outputs: Outputs = ()) -> Iterator[Found]:
    """Each file once, in an order that depends on names alone, with the outputs of earlier runs marked.

    `outputs` are the paths or file descriptors that the run writes to, which must not be read back in.
    """
    with closing(Ledger()) as visited:
        for root in roots:
            if isinstance(root, Found):
                yield root
                continue
            beside_pages: bool | None = None
            for found in every_file(root, visited, outputs):
                own = own_kind(found.path) if _is_regular(found) else None
                if found.named:
                    yield found._replace(own=None if own in (RECORDS, "empty output") else own)
                    continue
                if own == RECORDS:
                    beside_pages = _holds_pages(root, outputs) if beside_pages is None else beside_pages
                    own = own if beside_pages else None
                yield found._replace(skipped=True, own=own) if own else found


def every_file(root: str, visited: Ledger, outputs: Outputs = ()) -> Iterator[Found]:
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


def _is_regular(found: Found) -> bool:
    return not found.skipped and not found.error and (not found.named or os.path.isfile(found.path))  # noqa: PTH113


def _holds_pages(root: str, outputs: Outputs) -> bool:
    with closing(Ledger()) as visited:
        for found in filter(_is_regular, every_file(root, visited, outputs)):
            with suppress(OSError), Path(found.path).open("rb") as file:
                if not asset_kind(found.name, file.read(4096)) and not own_kind(found.path):
                    return True
    return False


def _look_at(path: str, named: bool, visited: Ledger, outputs: Outputs) -> Found | Iterator[str]:
    """A file, or the listing of a folder."""
    skipped = Found(path, skipped=True)
    name = Path(path).name.lower()
    if not named and name.startswith(".") and name.endswith((LOCK_ENDING, NOTES_ENDING)):
        return iter(())  # ours, and not worth a mention
    if not named and (name.startswith(".") or name in CLUTTER_NAMES or name.endswith(CLUTTER_ENDINGS + MEDIA_ENDINGS)):
        return skipped
    try:
        status = os.stat(path)  # noqa: PTH116 (Path would take "" for the working folder)
        is_folder = stat.S_ISDIR(status.st_mode)
        if not named and not is_folder and not stat.S_ISREG(status.st_mode):
            return skipped
        if not named and any(is_same_file(status, output) for output in (*outputs, *growing)):
            return skipped
        if is_folder and not named and any(map(os.path.isfile, pages_beside(path))):
            return skipped  # the frames and advertisements that a browser saved with a page
        # Some file systems number no files.
        if visited.add(f"{status.st_dev} {status.st_ino}" if status.st_ino else os.path.realpath(path)) > 1:
            return skipped
        return _listing(path) if is_folder else Found(path, status.st_size, named)
    except OSError as error:
        return Found(path, error=error)


def _listing(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        paths = in_order(entry.path for entry in entries)
        first = next(paths, None)  # reads the whole folder now, where an error can be caught
    return iter(()) if first is None else chain([first], paths)
