"""Collections of names that spill to a temporary file, so that memory does not grow with the run."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from extractor.errors import OutputError


class Ledger:
    """Counts how often each name has been added."""

    def __init__(self) -> None:
        # An empty file name gives a database that stays in a small cache until it outgrows it, and leaves no trace.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE names (name BLOB PRIMARY KEY, count INTEGER) WITHOUT ROWID")

    def add(self, name: str) -> int:
        """Note a name, and return how many times it has now been added."""
        count = self._count(name) + 1
        try:
            self._database.execute("REPLACE INTO names VALUES (?, ?)", (_key(name), count))
        except sqlite3.OperationalError as error:
            raise OutputError(f"cannot write a temporary file: {error}; set TMPDIR to a folder with room") from error
        return count

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._count(name) > 0

    def __iter__(self) -> Iterator[str]:
        for (name,) in self._database.execute("SELECT name FROM names ORDER BY name"):
            yield name.decode("utf-8", "surrogatepass")

    def close(self) -> None:
        self._database.close()

    def _count(self, name: str) -> int:
        row = self._database.execute("SELECT count FROM names WHERE name = ?", (_key(name),)).fetchone()
        return int(row[0]) if row else 0


def in_order(names: Iterable[str]) -> Iterator[str]:
    """Distinct names by code point, however many there are."""
    with closing(Ledger()) as ledger:
        for name in names:
            ledger.add(name)
        yield from ledger


def _key(name: str) -> bytes:
    return name.encode("utf-8", "surrogatepass")
