"""Collections that spill to a temporary file, so that memory does not grow with the run."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from extractor.errors import OutputError


class Scratch:
    """A database that stays in a small cache until it outgrows it, and leaves no trace."""

    def __init__(self, schema: str, *, cache_megabytes: int = 2) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(f"PRAGMA journal_mode=OFF; PRAGMA cache_size=-{cache_megabytes * 1024}; {schema}")

    def run(self, statement: str, *values: object) -> sqlite3.Cursor:
        try:
            return self._database.execute(statement, values)
        except sqlite3.OperationalError as error:
            raise _no_room(error) from error

    def run_many(self, statement: str, rows: Iterable[tuple[object, ...]]) -> None:
        try:
            self._database.executemany(statement, rows)
        except sqlite3.OperationalError as error:
            raise _no_room(error) from error

    def value(self, statement: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        row = self.run(statement, *values).fetchone()
        return row[0] if row else None

    def close(self) -> None:
        self._database.close()


def _no_room(error: sqlite3.OperationalError) -> OutputError:
    return OutputError(f"cannot write a temporary file: {error}; set TMPDIR to a folder with room")


class Ledger:
    """Counts how often each name has been added."""

    def __init__(self) -> None:
        self._scratch = Scratch("CREATE TABLE names (name BLOB PRIMARY KEY, count INTEGER) WITHOUT ROWID")

    def add(self, name: str) -> int:
        """Note a name, and return how many times it has now been added."""
        count = self._count(name) + 1
        self._scratch.run("REPLACE INTO names VALUES (?, ?)", as_bytes(name), count)
        return count

    def unique(self, name: str) -> str:
        """The name, or else with the first of #2, #3 and so on that is free. Tables are joined by such names."""
        count = self.add(name)
        while count > 1 and self.add(f"{name}#{count}") > 1:
            count = self.add(name)
        return name if count == 1 else f"{name}#{count}"

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._count(name) > 0

    def __iter__(self) -> Iterator[str]:
        for (name,) in self._scratch.run("SELECT name FROM names ORDER BY name"):
            yield as_text(name)

    def close(self) -> None:
        self._scratch.close()

    def _count(self, name: str) -> int:
        return int(self._scratch.value("SELECT count FROM names WHERE name = ?", as_bytes(name)) or 0)


def in_order(names: Iterable[str]) -> Iterator[str]:
    """Distinct names by code point, however many there are."""
    with closing(Ledger()) as ledger:
        for name in names:
            ledger.add(name)
        yield from ledger


def as_bytes(text: str) -> bytes:
    """SQLite refuses a str with half a surrogate pair, which file names may hold."""
    return text.encode("utf-8", "surrogatepass")


def as_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")
