"""The user's own spellings: a CSV file of `spelling,ror`."""

import csv
from pathlib import Path

from extractor.errors import InputError
from extractor.resolve.institutions.index import Index, short_id
from extractor.resolve.institutions.terms import ordered_key, texts_of


def read_aliases(path: Path, index: Index) -> dict[str, str | None]:
    """The id for the key of each spelling; None for a spelling that is never to be linked."""
    aliases: dict[str, str | None] = {}
    try:
        with path.open(encoding="utf-8-sig", newline="") as stream:
            rows = csv.reader(stream)
            for row in rows:
                cells = [cell.strip() for cell in row]
                if not any(cells) or (rows.line_num == 1 and cells[-1].lower() in ("ror", "id", "ror_id", "ror id")):
                    continue
                place = f"{path}, line {rows.line_num}"
                if len(cells) != 2 or not (key := ordered_key(texts_of(cells[0]))):
                    raise InputError(f"{place}: expected a spelling and a ROR id; quote a spelling that holds a comma")
                if cells[1] and not index.has(short_id(cells[1])):
                    raise InputError(f"{place}: the dump has no organization {cells[1]!r}")
                aliases[key] = short_id(cells[1]) or None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except (UnicodeDecodeError, csv.Error):
        raise InputError(f"{path}: not a CSV file in UTF-8") from None
    return aliases
