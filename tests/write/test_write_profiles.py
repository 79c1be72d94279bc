import errno
import io
import json
import subprocess
import sys

import jsonschema
import pytest

from extractor import InputError, OutputError, Profile, UsageError, read_profiles, write_profiles
from extractor.write.formats import FORMATS, TABLE_FORMATS

EVERY_FORMAT = [(format, "people" if format in TABLE_FORMATS else None) for format in FORMATS]


def then_fail(*profiles):
    yield from profiles
    raise InputError("next.txt: unreadable")


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.jsonl", b'{"schema_version":1'),
        ("a.json", b'[\n{"schema_version":1'),
        ("a.csl.json", b'[\n{"id"'),
        ("a.BIB", b"@article{"),
        ("a.ris", b"TY  - JOUR"),
        ("a.graphml", b"<?xml"),
        ("new/folder/a.html", b"<!DOCTYPE html>"),
        ("a.txt", "Inés Varga".encode()),
        ("degrees.csv", b"\xef\xbb\xbfsource_id,id,level"),
        ("degrees.parquet", b"PAR1"),
    ],
)
def test_the_ending_picks_the_format(varga, tmp_path, name, start):
    write_profiles(varga, tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.docx", {}, "cannot tell the format"),
        ("a", {"format": "xml"}, "unknown format 'xml'"),
        ("a.csv", {"table": "papers"}, "unknown table 'papers'"),
        ("a.bib", {"table": "people"}, "not as bibtex"),
        (".", {"format": "ris"}, "is a folder"),
    ],
)
def test_a_wrong_call_writes_nothing(varga, tmp_path, name, options, message):
    with pytest.raises(UsageError, match=message):
        write_profiles(varga, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_wrong_streams_and_profiles_are_explained(varga):
    with pytest.raises(UsageError, match="one table of people"):
        write_profiles(varga, io.StringIO(), format="csv")
    with pytest.raises(UsageError, match="binary"):
        write_profiles(varga, io.StringIO(), format="parquet", table="people")
    with pytest.raises(UsageError, match="read_profiles"):
        write_profiles("profiles.jsonl", io.StringIO())
    with pytest.raises(OutputError, match="open it as UTF-8"):
        write_profiles(varga, io.TextIOWrapper(io.BytesIO(), encoding="ascii"))


def test_text_is_written_only_when_asked_for(varga, written):
    assert json.loads(written(varga, "jsonl"))["text"] is None
    assert Profile.model_validate_json(written(varga, "jsonl", include_text=True)) == varga
    assert varga.text is not None


def test_a_text_stream_gets_json_lines_and_stays_open(varga, hostile):
    stream = io.StringIO()
    write_profiles([varga, hostile], stream, include_text=True)
    _, second = stream.getvalue().splitlines()
    assert second.isprintable()
    assert json.loads(second)["text"] == hostile.text.replace("\ud800", "\ufffd")


def test_the_schema_holds_for_our_records_and_not_for_others(varga, written):
    printed = subprocess.run(
        [sys.executable, "-m", "extractor", "--schema"], capture_output=True, check=True, input=b""
    )
    validator = jsonschema.Draft202012Validator(json.loads(printed.stdout))
    record = json.loads(written(varga, "jsonl"))
    assert validator.is_valid(record)
    assert validator.is_valid(record | {"added_later": 1})
    assert not validator.is_valid({key: value for key, value in record.items() if key != "awards"})
    record["degrees"][0]["dates"]["end"] = "June 2019"
    assert not validator.is_valid(record)


@pytest.mark.parametrize("name", ["out.bib", "out.graphml", "out.html", "people.csv"])
def test_the_command_converts_saved_records(varga, tmp_path, name):
    write_profiles(varga, tmp_path / "saved.jsonl", include_text=True)
    write_profiles(varga, tmp_path / "expected" / name)
    subprocess.run([sys.executable, "-m", "extractor", "saved.jsonl", "-o", name], cwd=tmp_path, check=True)
    assert (tmp_path / name).read_bytes() == (tmp_path / "expected" / name).read_bytes()


@pytest.mark.parametrize(("format", "table"), EVERY_FORMAT)
def test_a_failing_input_leaves_a_whole_file_of_what_came_before(varga, tmp_path, format, table):
    write_profiles(varga, tmp_path / "whole", format=format, table=table)
    with pytest.raises(InputError):
        write_profiles(then_fail(varga), tmp_path / "cut", format=format, table=table)
    left = tmp_path / ("cut" if format == "jsonl" else "cut.partial")
    assert sorted(tmp_path.iterdir()) == [left, tmp_path / "whole"]
    assert left.read_bytes() == (tmp_path / "whole").read_bytes()


def test_an_earlier_file_outlives_a_failed_run(varga, tmp_path):
    target = tmp_path / "a.jsonl"
    target.write_text("earlier")
    with pytest.raises(InputError):
        write_profiles(then_fail(), target)
    assert list(tmp_path.iterdir()) == [target]
    with pytest.raises(InputError):
        write_profiles(then_fail(varga), target)
    assert target.read_text() == "earlier"
    assert "Varga" in (tmp_path / "a.jsonl.partial").read_text("utf-8")


def test_a_file_can_be_rewritten_from_itself(varga, tmp_path):
    target = tmp_path / "a.jsonl"
    write_profiles([varga] * 100, target, include_text=True)
    write_profiles(read_profiles(target), target)
    assert list(read_profiles(target)) == [varga] * 100
    assert list(tmp_path.iterdir()) == [target]


class FullDisk(io.BytesIO):
    name = "out"

    def write(self, data):
        if self.tell() + len(data) > 200:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(data)


@pytest.mark.parametrize(("format", "table"), EVERY_FORMAT)
def test_a_full_disk_is_one_line(varga, format, table):
    with pytest.raises(OutputError, match=r"^out: cannot write: No space left on device$"):
        write_profiles(varga, FullDisk(), format=format, table=table)


def test_a_file_in_the_way_of_a_folder_is_named(varga, tmp_path):
    (tmp_path / "tables").write_text("mine")
    with pytest.raises(OutputError, match="tables is a file"):
        write_profiles(varga, tmp_path / "tables", format="csv")
    assert (tmp_path / "tables").read_text() == "mine"


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "bibtex", "ris", "csl-json", "summary"])
def test_each_page_is_written_before_the_next_is_read(varga, format):
    stream, sizes = io.BytesIO(), []

    def profiles():
        for _ in range(3):
            yield varga
            sizes.append(stream.tell())

    write_profiles(profiles(), stream, format=format, table="people" if format == "csv" else None, merge=False)
    assert 0 < sizes[0] < sizes[1] < sizes[2]


@pytest.mark.parametrize(
    ("package", "call"),
    [("pyarrow", "write_profiles([], 'tables.parquet')"), ("pandas", "to_pandas([], 'people')")],
)
def test_a_missing_extra_says_what_to_install(tmp_path, package, call):
    code = f"import sys; sys.modules[{package!r}] = None; import extractor; extractor.{call}"
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "MissingExtraError" in run.stderr
    assert run.stderr.endswith(f"pip install {package}\n")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_json_file_is_one_array_that_opens_again(varga, tmp_path, count):
    write_profiles([varga] * count, tmp_path / "a.json", include_text=True)
    assert [record["person"]["name"] for record in json.loads((tmp_path / "a.json").read_bytes())] == [
        "Inés Varga"
    ] * count
    assert list(read_profiles(tmp_path / "a.json")) == [varga] * count


def test_a_replaced_file_keeps_its_permissions_and_its_link(varga, tmp_path):
    real, link = tmp_path / "real.bib", tmp_path / "link.bib"
    real.touch(0o600)
    link.symlink_to(real)
    write_profiles(varga, link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert real.read_text("utf-8").startswith("@article")


def test_a_second_writer_is_refused(varga, tmp_path):
    def profiles():
        with pytest.raises(UsageError, match="another run is writing"):
            write_profiles(varga, tmp_path / "people.csv")
        yield varga

    write_profiles(profiles(), tmp_path)
    assert "Varga" in (tmp_path / "people.csv").read_text("utf-8")
