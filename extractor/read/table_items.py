"""CSV, TSV, XLSX and Parquet as items: a page a row."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from typing import IO, TYPE_CHECKING, Any

from extractor.errors import InputError, LimitError
from extractor.read.charsets import wide_encoding
from extractor.read.item import Item
from extractor.read.limits import too_many_bytes
from extractor.read.page_fields import names_the_page, names_the_source, no_text, page_item
from extractor.read.sniff import is_html_page, is_pdf, suffix_of
from extractor.read.tables import ROWS_ABOVE_HEADER, Row, delimited_rows, find_delimiter, first_lines, sheets

if TYPE_CHECKING:
    from zipfile import ZipFile

_SUFFIXES = (".csv", ".tsv", ".tab")
_COLUMN_NAME = re.compile(r"[a-z_][a-z\d_.-]*+|")
_MAY_BE_HEADER = re.compile(rb"(?:text|html|markdown|content|body)\"?(?:[,;\t|]|\r?$)", re.IGNORECASE | re.MULTILINE)
_FULL_CELL = 32_767  # characters, at which Excel cuts a text
_BATCH_ROWS = 16
_LARGEST_GROUP = 1 << 31  # bytes of a Parquet row group, unpacked


def is_delimited(name: str, head: bytes, text_field: str | None = None) -> bool:
    """With another name, or none, the header must be plain to see: a menu such as "Home | Content" is none."""
    if is_pdf(head) or is_html_page(head):
        return False
    if suffix_of(name) in _SUFFIXES:
        return True
    if not (text_field or _MAY_BE_HEADER.search(head, 0, 2000) or b"\0" in head[:8]):
        return False

    def fits(cells: list[str]) -> bool:
        is_plain = any(map(names_the_source, cells)) or all(map(_COLUMN_NAME.fullmatch, cells))
        return len(cells) > 1 and is_plain and _is_header(cells, text_field)

    return find_delimiter("\n".join(first_lines(head)[:4]).encode(), fits) is not None


def iter_delimited(stream: IO[bytes], head: bytes, name: str, text_field: str | None, max_bytes: int) -> Iterator[Item]:
    delimiter = find_delimiter(head, lambda cells: _is_header(cells, text_field))
    delimiter = delimiter or find_delimiter(head, lambda cells: len(cells) > 1) or ","
    rows = delimited_rows(stream, wide_encoding(head), delimiter, max_bytes)
    header = _header(rows, text_field)
    column = next(index for index, cell in enumerate(header) if _is_header([cell], text_field))
    short = InputError("the row has fewer cells than the header, and none with the page")
    checked = (row if row.error or len(row.cells) > column else row._replace(error=short) for row in rows)
    yield from _items(checked, header, name, text_field)


def iter_workbook(
    file: IO[bytes], archive: "ZipFile", name: str, text_field: str | None, max_bytes: int
) -> Iterator[Item]:
    """The first sheet of pages has ids like `pages.xlsx:2`, and later ones `pages.xlsx:Sheet2:2`."""
    refusal: InputError | None = None
    found = False
    for title, rows in sheets(file, archive, max_bytes):
        try:
            header = _header(rows, text_field)
        except InputError as error:
            refusal = refusal or error
            continue
        for item in _items(rows, header, f"{name}:{title}" if found else name, text_field):
            is_cut = len(item.text or "") == _FULL_CELL
            yield (
                replace(item, text=None, error=InputError("the spreadsheet has cut this page off")) if is_cut else item
            )
        found = True
    if not found:
        raise refusal or InputError("the workbook has no sheet")


def _is_header(cells: list[Any], text_field: str | None) -> bool:
    return any(isinstance(cell, str) and len(cell) < 200 and names_the_page(cell, text_field) for cell in cells)


def _header(rows: Iterator[Row], text_field: str | None) -> list[str]:
    widest: list[str] = []
    for row in islice(rows, ROWS_ABOVE_HEADER):
        names = [str(cell).strip() for cell in row.cells]
        if _is_header(names, text_field):
            return names
        widest = max(widest, list(filter(None, names)), key=len)
    raise InputError(f"the file is a table with {no_text(widest, text_field, 'column')}")


def _items(rows: Iterator[Row], header: list[str], name: str, text_field: str | None) -> Iterator[Item]:
    for number, cells, error in rows:
        if any(str(cell).strip() for cell in cells[len(header) :]):
            error = InputError("the row has more cells than the header; quote a text that holds the separator")
        if error:
            yield Item(f"{name}:{number}", error=error)
        elif cells != header:  # files that were joined repeat it
            # Of two columns of one name, the first counts.
            pairs = list(zip_longest(header, cells[: len(header)], fillvalue=""))
            yield page_item(f"{name}:{number}", dict(reversed(pairs)), text_field)


def iter_parquet(file: IO[bytes], name: str, text_field: str | None, max_bytes: int) -> Iterator[Item]:
    try:
        import pyarrow as pa  # type: ignore[import-untyped]
        import pyarrow.parquet as pq  # type: ignore[import-untyped]
    except ImportError:
        raise InputError("reading Parquet needs pyarrow: pip install 'profile-extractor[parquet]'") from None
    number = 0
    try:
        table = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        names = table.schema_arrow.names
        if not _is_header(names, text_field):
            raise InputError(f"the file is a table with {no_text(names, text_field, 'column')}")
        columns = [column for column in names if names_the_page(column, text_field) or names_the_source(column)]
        for group in range(table.num_row_groups):
            _check_group(table.metadata.row_group(group), max_bytes)
            for batch in table.iter_batches(_BATCH_ROWS, [group], columns, use_threads=False):
                for index in range(len(batch)):
                    number += 1
                    if (row := batch.slice(index, 1)).nbytes > max_bytes:
                        yield Item(f"{name}:{number}", error=too_many_bytes(max_bytes))
                    else:
                        yield page_item(f"{name}:{number}", row.to_pylist()[0], text_field)
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise InputError("the Parquet file is cut off or damaged; the rest of it is not read") from None


def _check_group(group: Any, max_bytes: int) -> None:
    """A value cannot be unpacked in part, so the sizes that the file states must do."""
    if group.total_byte_size > max(2 * max_bytes, min(group.num_rows * 2 * max_bytes, _LARGEST_GROUP), 1 << 24):
        raise LimitError(f"{too_many_bytes(max_bytes)}; the rest of the file is not read")
