"""Every table as a sheet of one Excel workbook. Cells have types, so no text is taken for a date or a formula."""

import re
import shutil
from tempfile import TemporaryFile
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from extractor.errors import UsageError
from extractor.records import Profile
from extractor.write.output import Writer, one_line, reporting
from extractor.write.tables import TABLE_OF, Cell, Table

# Excel's limits.
MOST_ROWS, LONGEST_TEXT = 1_048_576, 32_767

_TEXT_FORMAT = "@"
# In a workbook, "_x0041_" stands for "A" unless its first character is itself written so.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_WIDE = re.compile("title|name|authors|venue|organization|employer$|institution|evidence|unit|role$|source_id")


class _Sheets:
    """One table. It goes on in "authors 2" when a sheet is full."""

    def __init__(self, book: Workbook, name: str, table: Table) -> None:
        self._book, self._name, self.table = book, name, table
        self._count = 0
        self._begin()

    def append(self, cells: list[Cell]) -> None:
        if self._rows == MOST_ROWS:
            self.finish()
            self._begin()
        self._sheet.append([self._text(cell) if isinstance(cell, str) else cell for cell in cells])
        self._rows += 1

    def finish(self) -> None:
        self._sheet.auto_filter.ref = f"A1:{get_column_letter(len(self.table.columns))}{self._rows}"

    def _begin(self) -> None:
        self._count += 1
        self._sheet: Any = self._book.create_sheet(f"{self._name} {self._count}" if self._count > 1 else self._name)
        self._sheet.freeze_panes = "A2"
        header = [self._text(name) for name in self.table.columns]
        for number, cell in enumerate(header, 1):
            cell.font = Font(bold=True)
            width = 32 if _WIDE.search(cell.value) else max(len(cell.value) + 4, 12)
            self._sheet.column_dimensions[get_column_letter(number)].width = width
        self._sheet.append(header)
        self._rows = 1

    def _text(self, text: str) -> Any:
        text = _LIKE_AN_ESCAPE.sub("_x005F_", text if text.isprintable() else one_line(text))
        cell = WriteOnlyCell(self._sheet, text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…")
        # The format keeps it text when someone edits the cell, too.
        cell.data_type, cell.number_format = "s", _TEXT_FORMAT
        return cell


class XlsxWriter(Writer):
    def start(self) -> None:
        if self.output.is_text or self.output.is_terminal:
            raise UsageError("a workbook is binary: write it to a file, or to a stream opened in binary mode")
        with reporting(self.output.name):
            self._book = Workbook(write_only=True)  # rows wait in temporary files
            self._tables = [_Sheets(self._book, name, table) for name, table in TABLE_OF.items()]

    def add(self, profile: Profile) -> None:
        with reporting(self.output.name):
            for sheets in self._tables:
                for row in sheets.table.rows(profile):
                    sheets.append(row)

    def close(self) -> None:
        # By way of a temporary file: openpyxl prints tracebacks at exit once a stream has failed under it.
        with reporting(self.output.name), TemporaryFile() as whole:
            for sheets in self._tables:
                sheets.finish()
            self._book.save(whole)
            whole.seek(0)
            shutil.copyfileobj(whole, self.output.stream)


WRITER = XlsxWriter
