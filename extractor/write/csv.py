"""One table as CSV that a spreadsheet opens safely."""

import re
from collections.abc import Iterable

from extractor.records import Profile
from extractor.write.output import Writer, one_line
from extractor.write.tables import TABLE_OF, Cell

# Python's writer cannot be told to quote semicolons, at which many spreadsheets split a line.
_NEEDS_QUOTES = re.compile('[",;]')
# Where the semicolon is the only separator, quotes within a line are not heeded.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?="*[=+@-])')


def _as_text(cell: Cell) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula. A lone "-" is none."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", cell if cell.isprintable() else one_line(cell))
    if text.lstrip().startswith(("=", "+", "-", "@")) and text != "-":
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _line(cells: Iterable[Cell]) -> str:
    return ",".join(map(_as_text, cells)) + "\r\n"


class CsvWriter(Writer):
    def start(self) -> None:
        self._table = TABLE_OF[self.options.table or "people"]
        # Excel reads UTF-8 only after this mark. Whoever opened a text stream chose its encoding.
        if not self.output.is_text and not self.output.is_terminal:
            self.output.write("\ufeff")
        self.output.write(_line(self._table.columns))

    def add(self, profile: Profile) -> None:
        self.output.write("".join(map(_line, self._table.rows(profile))))


WRITER = CsvWriter
