"""CSV, TSV, XLSX and Parquet."""

import csv
import gzip
import io
from datetime import date

import openpyxl
import pytest

from extractor.errors import LimitError
from extractor.read.tables import read_table

PAGES = ['Zoë Lund\n\nMaître de conférences; "Université", Genève', "Jon Berg, Reader"]
ROWS = [["id", "URL", "Text"], ["7", "https://a.example/", PAGES[0]], ["8", "https://b.example/", PAGES[1]]]
TITLE = [["Pages of 2024", "", ""], []]


def as_csv(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_parquet(rows):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pq.write_table(
        pa.Table.from_pylist([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]), file := io.BytesIO()
    )
    return file.getvalue()


@pytest.mark.parametrize("name", ["pages.csv", "-"])
@pytest.mark.parametrize(
    ("save", "first"),
    [
        (as_csv, 2),
        (lambda rows: as_csv(rows, ";", "cp1252"), 2),
        (lambda rows: as_csv(rows, "\t", "utf-16"), 2),
        (lambda rows: as_csv(rows, encoding="utf-8-sig"), 2),
        (lambda rows: gzip.compress(as_csv(TITLE + rows, ";")), 4),
        (lambda rows: as_csv([*rows, [], ["", "", ""], rows[0]]), 2),
        (lambda rows: as_xlsx([["Read me"]], TITLE + rows), 4),
        (as_parquet, 1),
    ],
)
def test_a_page_a_row(items, save, first, name):
    assert [(item.id, item.key, item.url, item.text) for item in items(save(ROWS), name, piped=name == "-")] == [
        (f"{name}:{first}", "7", "https://a.example/", PAGES[0]),
        (f"{name}:{first + 1}", "8", "https://b.example/", PAGES[1]),
    ]


@pytest.mark.parametrize("save", [as_csv, as_xlsx, as_parquet])
def test_a_table_with_no_page_is_refused_until_its_column_is_named(items, save):
    data = save([["name", "bio"], ["Mira", "A physicist"]])
    (refused,) = items(data, "t.csv")
    assert refused.id == "t.csv"
    assert "'name', 'bio'" in str(refused.error)
    assert [item.text for item in items(data, "t.csv", text_field="bio")] == ["A physicist"]


@pytest.mark.parametrize("page", ["Home | Content | Contact\nMira Okafor", "Speech, text, and vision\nMira, Jon"])
def test_a_page_with_separators_is_no_table(items, page):
    assert [item.data for item in items(page.encode(), "page.txt")] == [page.encode()]


def test_a_bad_row_fails_alone(items):
    data = b"id,text\n1,Mira, Reader\n2,Jon\n3," + b"x" * 2000 + b'\n4,Zoe\n5,"Cut\noff'
    found = items(data, "t.csv", max_bytes=1000)
    assert [item.text for item in found] == [None, "Jon", None, "Zoe", None]
    for cause, item in zip(("more cells", "1,000 bytes", "cut off"), found[::2], strict=True):
        assert cause in str(item.error)


def test_a_row_that_stops_before_its_page_fails(items):
    assert "fewer cells" in str(items(b"id,url,text\n1,https://a.example/\n", "t.csv")[0].error)


def test_each_sheet_of_pages_is_read_and_a_full_cell_is_cut_off(items):
    found = items(as_xlsx([["text", "date"], ["Mira", date(2024, 5, 1)]], [["html"], ["x" * 32_767]]), "b")
    assert [(item.id, item.text) for item in found] == [("b:2", "Mira"), ("b:S1:2", None)]
    assert found[0].retrieved.startswith("2024-05-01")
    assert "cut" in str(found[1].error)


def test_a_workbook_is_held_to_the_limit_and_has_no_entities(items, zipped):
    parts = {"[Content_Types].xml": "<Types/>", "xl/sharedStrings.xml": '<!DOCTYPE a [<!ENTITY b "c">]>' + " " * 5000}
    assert isinstance(items(zipped(parts), max_bytes=1000)[0].error, LimitError)
    assert "document type declaration" in str(items(zipped(parts))[0].error)


def test_a_parquet_file_that_is_cut_off_or_has_a_huge_value(items):
    assert "cut off" in str(items(as_parquet(ROWS)[:-20])[0].error)
    large, small = items(as_parquet([["text"], ["x" * 5000], ["Jon"]]), max_bytes=1000)
    assert (type(large.error), small.text) == (LimitError, "Jon")


@pytest.mark.parametrize("save", [as_csv, as_xlsx, lambda rows: as_csv(rows, ";", "utf-16")])
def test_a_small_table_is_read_whole(save):
    rows = read_table(
        io.BytesIO(save([["Spellings"], [], ["name", "ror"], ["Elm, The", " x "]])), lambda cells: "ror" in cells
    )
    assert [(row.number, row.cells) for row in rows] == [
        (1, ["Spellings"]),
        (3, ["name", "ror"]),
        (4, ["Elm, The", "x"]),
    ]
