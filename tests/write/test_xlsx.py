import io

import pytest
from openpyxl import load_workbook

from extractor import UsageError, write_profiles
from extractor.write import xlsx
from extractor.write.formats import TABLES
from extractor.write.own import own_kind


def rows(sheet):
    header, *body = sheet.iter_rows()
    return [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in body]


@pytest.fixture
def workbook(tmp_path):
    def write(profiles):
        write_profiles(profiles, tmp_path / "profiles.xlsx")
        return load_workbook(tmp_path / "profiles.xlsx")

    return write


def test_cells_keep_their_types(workbook, varga, tmp_path):
    varga.publications[0].pages, varga.publications[0].arxiv = "1-9", "2001.01230"
    book = workbook(varga)
    assert book.sheetnames == list(TABLES)
    paper = rows(book["publications"])[0]
    expected = {"pages": "1-9", "arxiv": "2001.01230", "volume": "12", "date": "2020-03", "year": 2020}
    expected |= {"confidence": 0.95, "authors_truncated": False, "isbn": None}
    assert {name: paper[name].value for name in expected} == expected
    assert own_kind(tmp_path / "profiles.xlsx") == "table"


def test_no_text_is_a_formula_or_too_long(workbook, hostile, page_of):
    book = workbook([hostile, page_of("Li Wen", {"title": "x" * 40_000}, {"title": "#N/A"})])
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n", "b"}
    assert any(str(cell.value).startswith("=1+1") for cell in cells)
    assert max(len(str(cell.value)) for cell in cells) == xlsx.LONGEST_TEXT


def test_a_full_sheet_goes_on_in_another(workbook, varga, monkeypatch):
    monkeypatch.setattr(xlsx, "MOST_ROWS", 4)
    book = workbook(varga)
    assert [len(rows(book[name])) for name in ("authors", "authors 2")] == [3, 1]


def test_a_text_stream_is_refused(varga):
    with pytest.raises(UsageError, match="binary"):
        write_profiles(varga, io.StringIO(), format="xlsx")
