"""Pages' ids for files that are passed on, which must not tell where on a disk the pages lay."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable
from contextlib import closing

from extractor.ledger import Ledger

_ADDRESS = re.compile(r"(?!file:)[a-z][a-z0-9+]+://", re.IGNORECASE)


def shown_ids(ids: Iterable[str], inputs: Collection[str] = ()) -> dict[str, str]:
    """Each id from the name of its input down.

    Saved records do not say what their input was. Beyond the likes of `pages/a.txt`, they keep the file's name, and
    the name of its folder where files share a name.
    """
    above = {root: os.path.dirname(root) for root in (name.rstrip("/" + os.sep) for name in inputs)}  # noqa: PTH120
    shown: dict[str, str] = {}
    unplaced: dict[str, list[str]] = {}
    for name in ids:
        parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")] or [name]
        if (root := _root_of(name, above)) is not None:
            shown[name] = name[len(above[root]) :].lstrip("/" + os.sep).removeprefix("../")
        elif _ADDRESS.match(name) or (len(parts) <= 2 and name[:1] not in "/\\~" and ".." not in parts):
            shown[name] = name
        else:
            unplaced[name] = [part for part in parts if part != ".."] or parts
    kept = 1 if len({parts[-1] for parts in unplaced.values()}) == len(unplaced) else 2
    shown |= {name: posixpath.join(*parts[-kept:]) for name, parts in unplaced.items()}
    with closing(Ledger()) as taken:
        return {name: taken.unique(shown[name]) for name in sorted(shown)}


def _root_of(name: str, roots: Collection[str]) -> str | None:
    ends = [*(found.start() for found in re.finditer(r"[/\\:]", name)), len(name)]
    return next((name[:end] for end in ends if end and name[:end] in roots), None)
