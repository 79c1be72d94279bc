"""One table as CSV that a spreadsheet opens safely."""

import csv

from extractor.records import Profile
from extractor.write.output import Writer, one_line
from extractor.write.tables import TABLE_OF, Cell


def _as_text(cell: Cell) -> Cell:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula. A lone "-" is none."""
    if not isinstance(cell, str):
        return cell
    text = cell if cell.isprintable() else one_line(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) and text != "-" else text


class CsvWriter(Writer):
    def start(self) -> None:
        self._table = TABLE_OF[self.options.table or "people"]
        self._csv = csv.writer(self.output)
        # Excel reads UTF-8 only after this mark. Whoever opened a text stream chose its encoding.
        if not self.output.is_text and not self.output.is_terminal:
            self.output.write("\ufeff")
        self._csv.writerow(self._table.columns)

    def add(self, profile: Profile) -> None:
        self._csv.writerows(map(_as_text, row) for row in self._table.rows(profile))


WRITER = CsvWriter
