import csv
import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from extractor import Person, Profile, Publication, Source, __version__, extract

PAGE = "Zoë Tolvane\nAssistant Professor, Lakeside University\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    papers = [
        Publication(id="p1", title="Sure things", confidence=0.9),
        Publication(id="p2", title="Doubtful things", confidence=0.3),
    ]
    saved = Profile(source=Source(id="a"), person=Person(name="Zoë Tolvane"), publications=papers, text=PAGE)
    Path("saved.jsonl").write_text(saved.model_dump_json() + "\n", "utf-8")


def run(*arguments, python=(), **more):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | ({} if "stdin" in more else {"input": ""})
    command = [sys.executable, *python, "-m", "extractor", *arguments]
    return subprocess.run(command, encoding="utf-8", check=False, **streams | more)


def test_a_piped_page_gives_the_librarys_record_in_any_locale():
    done = run("--include-text", input=PAGE, env={**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr, done.stdout.count("\n")) == (0, "", 1)
    assert Profile.model_validate_json(done.stdout) == extract(PAGE)


def test_help_imports_nothing_slow():
    done = run("--help", python=["-X", "importtime"])
    imported = set(done.stderr.split())
    assert "--min-confidence" in done.stdout
    assert "typer" in imported
    assert not imported & {"spacy", "numpy", "pydantic"}


def test_version_and_schema():
    assert run("--version").stdout == f"profile-extractor {__version__}\n"
    assert set(json.loads(run("--schema").stdout)["required"]) == set(Profile.model_fields)


def test_saved_records_are_filtered_and_keep_their_text_unless_asked():
    record = json.loads(run("saved.jsonl", "--min-confidence", "0.5").stdout)
    assert ([paper["id"] for paper in record["publications"]], record["text"]) == (["p1"], PAGE)
    assert json.loads(run("saved.jsonl", "--no-text").stdout)["text"] is None
    merged = json.loads(run("saved.jsonl", "--merge").stdout)
    assert merged["text"] == merged["pages"][0]["text"] == PAGE
    assert "Assistant Professor" not in run("saved.jsonl", "--merge", "--no-text").stdout


def test_the_format_follows_the_name_or_the_flag():
    assert run("saved.jsonl", "-o", "papers.bib").returncode == 0
    assert Path("papers.bib").read_text("utf-8").count("@") == 2
    assert run("saved.jsonl", "--format", "ris").stdout.count("TY  - ") == 2
    rows = csv.DictReader(run("saved.jsonl", "--table", "publications").stdout.splitlines())
    assert [row["title"] for row in rows] == ["Sure things", "Doubtful things"]


def test_a_folder_of_tables_is_not_overwritten_and_has_its_errors_beside_it():
    assert run("saved.jsonl", "gone.txt", "-o", "tables/").returncode == 1
    assert "Zoë Tolvane" in Path("tables/people.csv").read_text("utf-8")
    assert json.loads(Path("tables.errors.jsonl").read_text())["id"] == "gone.txt"
    assert run("saved.jsonl", "-o", "tables/").returncode == 2


def test_a_terminal_is_shown_a_summary_and_is_not_waited_on():
    screen, terminal = pty.openpty()
    assert run("saved.jsonl", stdout=terminal).returncode == 0
    shown = os.read(screen, 65536).decode()
    assert "Zoë Tolvane" in shown
    assert "schema_version" not in shown
    assert run(stdin=terminal).returncode == 2
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--min-confidence 90", "--min-confidence must be from 0 to 1"),
        ("--jobs 0", "--jobs must be"),
        ("--format docx", "unknown format"),
        ("-o out.docx", "cannot tell the format"),
        ("--resume", "--resume needs a JSON Lines file"),
        ("-o out.bib --resume", "--resume needs a JSON Lines file"),
        ("-o out.jsonl --resume --force", "choose one"),
        ("-o out.json --resume", "--resume needs a JSON Lines file"),
        ("-o out.jsonl --resume --merge", "cannot add to merged records"),
        ("--cluster-keys keys", "--cluster-keys needs --cluster"),
        ("--aliases a.csv", "--aliases needs --ror"),
        ("--ror gone.zip -o out.jsonl", "gone.zip"),
        ("--jobs 2 --cluster tcp://127.0.0.1:8786", "--jobs is for this machine"),
    ],
)
def test_a_wrong_call_gets_one_line_and_writes_nothing(arguments, message):
    done = run("saved.jsonl", *arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert [path.name for path in Path().iterdir()] == ["saved.jsonl"]
