"""The rows of a table, however a spreadsheet program saved it."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from extractor.errors import InputError, LimitError
from extractor.read.charsets import decode, detect, wide_encoding
from extractor.read.limits import MAX_BYTES, too_many_bytes
from extractor.read.sniff import is_zip
from extractor.read.streams import read_at_most, unpacked

if TYPE_CHECKING:
    from zipfile import ZipFile

ROWS_ABOVE_HEADER = 30  # at most: a title, notes, blank rows
_DELIMITERS = ",;\t|"
_MOST_BLANK_ROWS = 1 << 20
_MOST_COLUMNS = 256  # of a workbook
_SKIPPED_AT_MOST = 5  # times the limit: a row longer than that is a bomb, and its end is not waited for
_DOCUMENT_TYPE = re.compile(rb"<\0?!\0?D\0?O\0?C")


class Row(NamedTuple):
    number: int  # as a spreadsheet program counts, from 1
    cells: list[Any]
    error: InputError | None = None


Fits = Callable[[list[str]], bool]


def read_table(stream: IO[bytes], fits: Fits) -> list[Row]:
    """The rows of a small CSV, TSV or XLSX file, as text. The separator is the one with which some row `fits`."""
    data = read_at_most(unpacked(stream)[1], MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise LimitError(f"larger than {MAX_BYTES:,} bytes")
    if is_zip(data):
        from extractor.read.packages import open_zip

        file = io.BytesIO(data)
        rows = [row for _, sheet in islice(sheets(file, open_zip(file), MAX_BYTES), 1) for row in sheet]
    else:
        data = decode(data).encode("utf-8", "replace")
        rows = list(delimited_rows(io.BytesIO(data), "utf-8", find_delimiter(data, fits) or ",", MAX_BYTES))
    return [row._replace(cells=[str(cell).strip() for cell in row.cells]) for row in rows]


def first_lines(head: bytes) -> list[str]:
    text = head[:16384].decode(wide_encoding(head) or "utf-8", "replace").removeprefix("\ufeff")
    return [line for line in re.split(r"\r\n?|\n", text) if line.strip(_DELIMITERS + " ")][:ROWS_ABOVE_HEADER]


def find_delimiter(head: bytes, fits: Fits) -> str | None:
    """The one that makes the earliest line fit, and of several the one that splits it most."""
    for line in first_lines(head):
        splits = {each: next(csv.reader([line], delimiter=each, skipinitialspace=True)) for each in _DELIMITERS}
        if fitting := [each for each, cells in splits.items() if fits([cell.strip() for cell in cells])]:
            return max(fitting, key=lambda each: len(splits[each]))
    return None


class _Lines:
    """Feeds the parser, and keeps count of the row in hand."""

    def __init__(self, stream: IO[bytes], encoding: str, longest_row: int) -> None:
        self._text = io.TextIOWrapper(stream, encoding, "replace", newline="")
        self._longest_row = longest_row
        self.row_length = 0
        self.has_ended = False

    def __iter__(self) -> Iterator[str]:
        mark = codecs.BOM_UTF8.decode("latin-1")
        line = self._text.readline(self._longest_row + 1).removeprefix(mark).removeprefix("\ufeff")
        while line:
            self.row_length += len(line)
            if self.row_length > self._longest_row:
                raise LimitError("a row is many times larger than the limit; the rest of the file is not read")
            yield line
            line = self._text.readline(self._longest_row + 1)
        self.has_ended = True


def delimited_rows(stream: IO[bytes], encoding: str | None, delimiter: str, max_bytes: int) -> Iterator[Row]:
    """Without blank rows. With no `encoding`, each row's is found alone: the start of a large file may be all ASCII."""
    longest_row = max(2 * max_bytes, min(_SKIPPED_AT_MOST * max_bytes, 1 << 25), 1 << 22)
    csv.field_size_limit(max(csv.field_size_limit(), min(longest_row, 2**31 - 1)))
    lines = _Lines(stream, encoding or "latin-1", longest_row)
    last = 0
    for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
        length, lines.row_length = lines.row_length, 0
        if lines.has_ended:
            yield Row(number, [], InputError("the row is cut off, or a quotation mark in it is never closed"))
        elif length > max_bytes:
            yield Row(number, [], too_many_bytes(max_bytes))
        elif any(map(str.strip, cells)):
            last = number
            yield Row(number, cells) if encoding or all(map(str.isascii, cells)) else _decoded(number, cells)
        elif number - last > _MOST_BLANK_ROWS:
            raise LimitError("over a million empty rows follow; the rest of the file is not read")


def _decoded(number: int, cells: list[str]) -> Row:
    raw = [cell.encode("latin-1") for cell in cells]
    if (encoding := detect(b"\n".join(raw)).encoding) is None:
        return Row(number, [], InputError("binary data, not text"))
    return Row(number, [cell.decode(encoding, "replace") for cell in raw])


def sheets(file: IO[bytes], archive: "ZipFile", max_bytes: int) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each sheet's name and rows. A workbook's texts are all in one part, so the whole must fit the limit."""
    import openpyxl

    from extractor.read.packages import Package

    package = Package(archive, max_bytes)
    for name in package.names:
        if not name.startswith("xl/media/") and _DOCUMENT_TYPE.search(package.read(name)):
            raise InputError("the XML has a document type declaration, which is not read")
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    except Exception:  # it has no error of its own for a damaged file
        raise InputError("the workbook is damaged, or is not XLSX") from None
    for sheet in book.worksheets:
        yield sheet.title, _sheet_rows(sheet)


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # many writers state them wrongly
    try:
        rows = sheet.iter_rows(values_only=True, max_row=_MOST_BLANK_ROWS, max_col=_MOST_COLUMNS)
        for number, values in enumerate(rows, 1):
            if values.count(None) < len(values):
                cells = [
                    "" if value is None else unescape(value) if isinstance(value, str) else value for value in values
                ]
                while cells and cells[-1] == "":
                    cells.pop()
                yield Row(number, cells)
    except Exception:
        raise InputError("the workbook is damaged; the rest of it is not read") from None
