import csv
import io

import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor import Position, Profile, UsageError, to_pandas, write_profiles
from extractor.write.formats import TABLES
from extractor.write.parquet import ROWS_A_GROUP


@pytest.mark.parametrize(("format", "read"), [("csv", pd.read_csv), ("parquet", pd.read_parquet)])
def test_a_folder_of_tables_that_join(varga, tmp_path, format, read):
    write_profiles([varga, Profile()], tmp_path / "tables", format=format, merge=False)
    tables = {path.stem: read(path) for path in (tmp_path / "tables").glob(f"*.{format}")}
    assert {name: len(table) for name, table in tables.items()} == {
        **dict.fromkeys(("people", "pages", "affiliations", "degrees", "publications", "coauthors"), 2),
        **{"authors": 4, "awards": 1, "activities": 1},
    }
    assert list(tables["people"].source_id) == ["pages/varga.txt", "-"]
    assert tables["people"].employer[0] == "Université de Valmont"
    papers = tables["authors"].merge(
        tables["publications"], left_on=["source_id", "publication_id"], right_on=["source_id", "id"]
    )
    joint = papers.merge(tables["coauthors"], left_on=["source_id", "coauthor_id"], right_on=["source_id", "id"])
    assert sorted(zip(joint.name_y, joint.year, strict=True)) == [
        ("Jon Berg", 2020),
        ("Jon Berg", 2022),
        ("Li Wen", 2022),
    ]


def test_people_have_the_main_job_and_the_research_doctorate(varga):
    row = to_pandas(varga, "people").iloc[0]
    expected = {
        "employer": "Université de Valmont",
        "employer_ror_name": "Valmont University",
        "role": "Associate Professor",
        "rank": "associate_professor",
        "doctorate_institution": "Lakeside Institute",
        "doctorate_year": 2018,
        "doctorate_advisors": "Jon Berg; Ada Lindqvist",
        "doctorate_ongoing": False,
        "doctorate_confidence": 0.95,
        "doctorate_evidence": "PhD in Physics, Lakeside Institute, 2018, with Jon Berg and Ada Lindqvist",
        "position_confidence": 0.95,
        "position_evidence": "Associate Professor, Université de Valmont, 2021 to now",
        "employer_basis": "stated",
        "as_of": "2022",
    }
    assert row[list(expected)].to_dict() == expected


def test_an_expected_or_medical_doctorate_gives_no_year(varga):
    varga.degrees[1].dates.ongoing = True
    row = to_pandas(varga, "people").iloc[0]
    assert row.doctorate_ongoing
    assert row[["doctorate_year", "doctorate_institution", "doctorate_advisors"]].isna().all()
    assert (row.ongoing_doctorate_institution, row.ongoing_doctorate_expected_year) == ("Lakeside Institute", 2018)
    del varga.degrees[1]
    assert to_pandas(varga, "people").doctorate_institution.isna().all()


@pytest.mark.parametrize("table", TABLES)
def test_frames_have_the_same_types_with_and_without_rows(varga, hostile, table):
    full = to_pandas(iter([varga, hostile]), table)
    assert full.dtypes.to_dict() == to_pandas([], table).dtypes.to_dict()
    assert "object" not in set(map(str, full.dtypes))


def test_years_stay_whole_beside_missing_ones(varga):
    varga.publications[1].year = None
    assert to_pandas(varga, "publications").year.tolist() == [2020, pd.NA]


def test_an_unknown_table_lists_the_known(varga):
    with pytest.raises(UsageError, match="publications"):
        to_pandas(varga, "papers")


def test_parquet_keeps_values_as_they_are_and_writes_in_groups(varga, hostile, page_of, tmp_path):
    crowded = page_of("Inés Varga", {"title": "Many hands", "authors": ["Jon Berg"]})
    crowded.publications[0].authors *= ROWS_A_GROUP
    write_profiles([crowded, varga, hostile], tmp_path / "t.parquet", merge=False)
    assert pq.ParquetFile(tmp_path / "t.parquet/authors.parquet").num_row_groups == 2
    assert pd.read_parquet(tmp_path / "t.parquet/people.parquet").phones[1] == "+1 555 0100"


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.sampled_from(["=", "+", "-", "@", "\t=", "\r\n@", " =", "\0="]), st.text(min_size=1, max_size=20))
def test_no_csv_cell_is_a_formula(filled_with, written, start, rest):
    for table in TABLES:
        text = written(filled_with(f"{start}x{rest}"), "csv", table=table)
        header, *rows = csv.reader(io.StringIO(text, newline=""))
        assert {len(row) for row in rows} == {len(header)}
        assert all(row[0].startswith("'") for row in rows)
        assert not [cell for row in rows for cell in row if cell.lstrip().startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize(("confidence", "chosen"), [(0.7, "Lakeside Institute"), (0.95, "Harbor Labs")])
def test_an_earlier_doctorate_is_chosen_unless_it_is_far_less_sure(varga, confidence, chosen):
    doctorate = varga.degrees[1]
    doctorate.confidence = 0.99
    rival = doctorate.model_copy(update={"organization": "Harbor Labs", "confidence": confidence}, deep=True)
    rival.dates.end = "2016"
    varga.degrees.append(rival)
    assert to_pandas(varga, "people").doctorate_institution.tolist() == [chosen]


def test_people_read_the_position(varga):
    varga.position = Position(role="Reader", organization="Harbor University", basis="email", confidence=0.46)
    row = to_pandas(varga, "people").iloc[0]
    assert row[["role", "employer", "employer_basis", "position_confidence", "confidence"]].tolist() == [
        *("Reader", "Harbor University", "email", 0.46, 0.95)
    ]


@pytest.mark.parametrize(
    ("retrieved", "as_of"),
    [("2024-05-01T10:00:00Z", "2024-05-01"), ("Wed, 01 May 2024 10:00:00 GMT", "2024-05-01"), ("3/4/2024", "2024")],
)
def test_as_of_is_the_crawls_date_as_far_as_it_is_certain(varga, retrieved, as_of):
    varga.source.retrieved = retrieved
    assert to_pandas(varga, "people").as_of[0] == as_of


def test_a_semicolon_starts_no_formula_whichever_the_separator(varga, written):
    varga.person.name, varga.person.interests = "a;=1+1", ["fog", "frost"]
    text = written(varga, "csv", table="people")
    assert '"fog; frost"' in text
    assert next(csv.DictReader(io.StringIO(text)))["name"] == "a;'=1+1"
    assert not [cell for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row if cell.startswith("=")]
