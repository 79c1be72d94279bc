"""The user's own spellings: a table of `spelling,ror`."""

from pathlib import Path

from extractor.errors import InputError
from extractor.read.tables import ROWS_ABOVE_HEADER, read_table
from extractor.resolve.institutions.index import Index, short_id
from extractor.resolve.institutions.terms import ordered_key, texts_of


def _is_header(cells: list[str]) -> bool:
    return len(cells) > 1 and cells[1].lower() in ("ror", "id", "ror_id", "ror id")


def read_aliases(path: Path, index: Index) -> dict[str, str | None]:
    """The id for the key of each spelling; None for a spelling that is never to be linked."""

    def fits(cells: list[str]) -> bool:
        return _is_header(cells) or (len(cells) > 1 and (not cells[1] or bool(index.current_id(short_id(cells[1])))))

    try:
        with path.open("rb") as stream:
            rows = read_table(stream, fits)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    start = next((place for place, row in enumerate(rows[:ROWS_ABOVE_HEADER], 1) if _is_header(row.cells)), 0)
    # A workbook leaves out a row's last cell where it is empty.
    has_columns = any(len(row.cells) > 1 for row in rows)
    aliases: dict[str, str | None] = {}
    for number, cells, fault in rows[start:]:
        place = f"{path}, line {number}"
        if fault:
            raise InputError(f"{place}: {fault}")
        spelling, ror, *rest = [*cells, "", ""]
        if any(rest) or not has_columns or not (key := ordered_key(texts_of(spelling))):
            raise InputError(f"{place}: expected a spelling and a ROR id; quote a spelling that holds a comma")
        aliases[key] = index.current_id(short_id(ror))
        if ror and not aliases[key]:
            raise InputError(f"{place}: the dump has no organization {ror!r}")
    return aliases
