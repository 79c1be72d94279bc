"""Resuming knows a page by its source and content, and a run by its options."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

OUT = Path("out.jsonl")


@pytest.fixture
def resume(workshop):
    def run(*arguments, **more):
        done = workshop.run(*arguments, "-o", workshop.folder / OUT, "--resume", "-j", "1", **more)
        assert done.returncode == 0, done.stderr
        return done.stderr

    return run


def saved():
    records = [json.loads(line) for line in OUT.read_text().splitlines()]
    return sorted((record["source"]["id"], record["person"]["name"]) for record in records)


def crawl(*lines):
    Path("in.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_a_new_first_line_is_added_and_the_others_get_their_new_numbers(resume):
    crawl({"text": "a"}, {"text": "a"}, {"text": "b"})
    resume("in.jsonl")
    crawl({"text": "new"}, {"text": "a"}, {"text": "a"}, {"text": "b"})
    assert "1 page done, 0 skipped, 0 failed, 3 already done" in resume("in.jsonl")
    assert saved() == [("in.jsonl:1", "new"), ("in.jsonl:2", "a"), ("in.jsonl:3", "a"), ("in.jsonl:4", "b")]
    assert "0 pages done, 0 skipped, 0 failed, 4 already done" in resume("in.jsonl")


def test_a_folder_may_be_named_another_way_or_moved(workshop, resume):
    workshop.pages("a", "b")
    resume("pages")
    before = OUT.read_bytes()
    resume("./pages")
    resume(workshop.folder / "pages")
    Path("moved").mkdir()
    shutil.move("pages", "moved")
    resume("pages", cwd="moved")
    assert OUT.read_bytes() == before
    Path("moved/pages/000.txt").write_text("changed")
    resume("pages", cwd="moved")
    assert saved() == [("pages/000.txt", "changed"), ("pages/001.txt", "b")]


def test_files_of_one_name_in_two_folders_are_two_pages(resume):
    for folder in ("one", "two"):
        Path(folder).mkdir()
        Path(folder, "index.txt").write_text(folder)
    for folder in ("one", "two", "one", "two"):
        resume(".", cwd=folder)
    assert saved() == [("./index.txt", "one"), ("./index.txt#2", "two")]


def test_each_piped_page_is_added_once(resume):
    for text in ("a", "b", "a", "c"):
        Path("page").write_text(text)
        with Path("page").open() as page:
            resume(stdin=page)
    assert saved() == [("-", "a"), ("-#2", "b"), ("-#3", "c")]


def test_a_changed_page_replaces_its_record_unless_it_now_fails(workshop, resume):
    workshop.pages("a", "b", "c")
    resume("pages")
    workshop.pages("changed", "raise")
    Path("pages/002.txt").unlink()
    assert workshop.run("pages", "-o", OUT, "--resume").returncode == 1
    assert saved() == [("pages/000.txt", "changed"), ("pages/001.txt", "b"), ("pages/002.txt", "c")]


def test_a_changed_line_is_known_by_its_address_or_else_its_number(resume):
    crawl({"text": "a"}, {"url": "https://b.example", "text": "b"}, {"url": "https://c.example", "text": "c"})
    resume("in.jsonl")
    crawl({"text": "a2"}, {"url": "https://d.example", "text": "d"}, {"url": "https://b.example", "text": "b2"})
    resume("in.jsonl")
    assert sorted(name for _, name in saved()) == ["a2", "b2", "c", "d"]
    assert len(dict(saved())) == 4


def test_a_replacement_that_was_interrupted_is_finished(workshop, resume):
    workshop.pages("a")
    resume("pages")
    workshop.pages("changed", "wait gate")
    run = workshop.start("pages", "-o", OUT, "--resume", "-j", "1")
    workshop.until(lambda: OUT.read_text().count("\n") == 2)
    run.kill()
    run.wait()
    Path("gate").touch()
    resume("pages")
    assert saved() == [("pages/000.txt", "changed"), ("pages/001.txt", "wait gate")]


@pytest.mark.parametrize("option", ["--min-confidence 0.5", "--include-text", "--text-field body", "--ror ror.zip"])
def test_other_options_are_refused_by_name(workshop, resume, option):
    organization = {"id": "https://ror.org/000000000", "names": [{"value": "Lakeside", "types": ["ror_display"]}]}
    with zipfile.ZipFile("ror.zip", "w") as dump:
        dump.writestr("ror-data.json", json.dumps([organization | {"types": [], "status": "active", "locations": []}]))
    workshop.pages("a")
    resume("pages")
    before = OUT.read_bytes()
    workshop.pages("a", "b")
    done = workshop.run("pages", "-o", OUT, "--resume", *option.split())
    assert (done.returncode, OUT.read_bytes()) == (2, before)
    assert f"cannot resume with another {option.split()[0]} " in done.stderr


def test_an_old_output_stays_until_a_forced_run_is_finished(workshop, resume):
    names = workshop.pages("a", "wait gate")
    OUT.write_text("old")
    run = workshop.start("pages", "-o", OUT, "--force", "-j", "1")
    draft = Path("out.jsonl.partial")
    workshop.until(lambda: draft.exists() and draft.read_text().endswith("\n"))
    run.kill()
    run.wait()
    assert OUT.read_text() == "old"
    Path("gate").touch()
    assert "1 already done" in resume("pages")
    assert (workshop.ids(OUT), draft.exists()) == (names, False)
    assert "2 already done" in resume("pages")


def test_records_without_notes_are_made_again_and_not_doubled(workshop, resume):
    workshop.pages("a", "b")
    OUT.write_text(workshop.run("pages").stdout)
    workshop.pages("a", "someone else")
    resume("./pages")
    assert sorted(name for _, name in saved()) == ["a", "b", "someone else"]
    assert "0 pages done" in resume("./pages")
