"""The formats' names and endings, and which one a call means. Quick to import: the command's help uses it."""

import os
from pathlib import Path
from typing import NamedTuple

from extractor.errors import UsageError

# Each format's module in this package, and its file endings.
FORMATS: dict[str, tuple[str, tuple[str, ...]]] = {
    "jsonl": ("jsonl", (".jsonl", ".ndjson")),
    "json": ("json_array", (".json",)),
    "summary": ("summary", (".txt",)),
    "csv": ("csv", (".csv",)),
    "parquet": ("parquet", (".parquet",)),
    "xlsx": ("xlsx", (".xlsx",)),
    "bibtex": ("bibtex", (".bib",)),
    "ris": ("ris", (".ris",)),
    "csl-json": ("csl", (".csl.json",)),
    "graphml": ("graphml", (".graphml",)),
    "html": ("review", (".html", ".htm")),
}
TABLE_FORMATS = ("csv", "parquet")
JSON_LINES = "jsonl"
RECORD_FORMATS = (JSON_LINES, "json")
# The others are made for counting, and have one record a person.
BY_PAGE = (*RECORD_FORMATS, "summary")
# Files that are made to be given to others.
PASSED_ON = ("graphml", "html")
TABLES = ("people", "pages", "affiliations", "degrees", "publications", "authors", "coauthors", "awards", "activities")


class Plan(NamedTuple):
    """What a call will write. `files` holds each path with its table, if it has one, and is empty for a stream."""

    format: str
    table: str | None
    files: dict[Path, str | None]
    merge: bool


def plan_output(
    path: str | os.PathLike[str] | None, format: str | None = None, table: str | None = None, merge: bool | None = None
) -> Plan:
    """Check a call before any work is done; `path` is None for a stream. Raises UsageError."""
    name = None if path is None else os.fspath(path)
    if name == "":
        raise UsageError("the output's name is empty")
    is_folder = name is not None and (name.endswith(("/", os.sep)) or os.path.isdir(name))  # noqa: PTH112
    if format is None:
        format = _format_of(name, is_folder, table)
    if format not in FORMATS:
        raise UsageError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    merge = format not in BY_PAGE if merge is None else merge
    if table is not None:
        check_table(table)
        if format not in TABLE_FORMATS:
            raise UsageError(f"a table can be written as {' or '.join(TABLE_FORMATS)}, not as {format}")
    if format not in TABLE_FORMATS:
        if is_folder:
            raise UsageError(f"{name}: is a folder, and {format} needs a file name")
        return Plan(format, None, {} if name is None else {Path(name): None}, merge)
    if name is None:
        if table is None:
            raise UsageError(f"{format} is a folder of tables: name a folder, or one table of {', '.join(TABLES)}")
        return Plan(format, table, {}, merge)
    target = Path(name)
    if not is_folder and table is None and target.suffix and target.stem in TABLES:
        table = target.stem
    if table is not None and not is_folder:
        return Plan(format, table, {target: table}, merge)
    return Plan(format, table, {target / f"{each}.{format}": each for each in ([table] if table else TABLES)}, merge)


def check_table(table: str) -> None:
    if table not in TABLES:
        raise UsageError(f"unknown table {table!r}: choose from {', '.join(TABLES)}")


def _format_of(name: str | None, is_folder: bool, table: str | None) -> str:
    format_of = {ending: format for format, (_, endings) in FORMATS.items() for ending in endings}
    endings = [ending for ending in format_of if name and Path(name).name.lower().endswith(ending)]
    if endings:
        return format_of[max(endings, key=len)]
    if table is not None or is_folder:
        return "csv"
    if name is None or (os.path.exists(name) and not os.path.isfile(name)):  # noqa: PTH110, PTH113
        return "jsonl"  # a stream, a device or a pipe
    choices = f"{', '.join(format_of)}, or / for a folder of tables"
    raise UsageError(f"{name}: cannot tell the format from the name: give a format, or end it in {choices}")
