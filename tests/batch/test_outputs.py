"""No run destroys a file, leaves a stump, or reads an earlier run's output as a page."""

import gzip
import json
import os
import resource
import subprocess
from itertools import islice
from pathlib import Path

import pytest

from extractor import Person, Profile, Publication, Source, extract_many, write_profiles
from extractor.write.formats import FORMATS, TABLE_FORMATS


def save(path, *names):
    papers = [Publication(title="On fog", year=2020)]
    write_profiles(
        [Profile(source=Source(id=n), person=Person(name="Jon Berg"), publications=papers) for n in names], path
    )


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(workshop, *arguments, **more):
    before = files()
    done = workshop.run(*arguments, **more)
    assert (done.returncode, files()) == (2, before)
    assert "is an input too" in done.stderr


def test_a_page_is_not_overwritten_by_any_of_its_names(workshop):
    [name] = workshop.pages("a")
    Path("outside.txt").write_text("b")
    Path("pages/link.txt").symlink_to("../outside.txt")
    for output in (name, "outside.txt"):
        assert_refused(workshop, "pages", "-o", output, "--force")


def test_other_pages_records_are_an_input_and_a_runs_own_are_not(workshop):
    save("runs/a.jsonl", "one/a.txt")
    save("runs/b.jsonl", "two/b.txt")
    assert_refused(workshop, "runs", "-o", "runs/a.jsonl", "--force")
    for more in ([], ["--force"], ["--force", "--merge"], ["--force", "--merge"]):
        assert workshop.run("runs", "-o", "runs/all.jsonl", *more).returncode == 0
        assert workshop.ids(Path("runs/all.jsonl")) == ["one/a.txt", "two/b.txt"]


def test_records_of_a_namesake_in_another_folder_are_an_input(workshop):
    for folder in ("one", "two"):
        Path(folder).mkdir()
        Path(folder, "index.txt").write_text(folder)
    assert workshop.run(".", "-o", "../two/out.jsonl", cwd="one").returncode == 0
    assert_refused(workshop, ".", "-o", "out.jsonl", "--force", cwd="two")


@pytest.mark.parametrize("name", ["out.jsonl", "out.json", "out.txt", "tables/"])
def test_a_run_whose_output_lies_among_its_pages_can_be_repeated(workshop, name):
    _, gone = workshop.pages("a", "b")
    assert workshop.run("pages", "-o", f"pages/{name}").returncode == 0
    Path(gone).unlink()
    done = workshop.run("./pages", "-o", f"pages/{name}", "--force")
    assert (done.returncode, "1 page done" in done.stderr) == (0, True)


def test_standard_output_and_the_files_beside_an_output_are_no_inputs(workshop):
    save("a.jsonl", "a")
    with Path("a.jsonl").open("a") as appended:
        assert_refused(workshop, "a.jsonl", stdout=appended)
    for name in ("n.jsonl.errors.jsonl", "n.jsonl.partial"):
        Path(name).write_text('{"text": "a page"}\n')
        assert_refused(workshop, name, "-o", "n.jsonl")


@pytest.mark.parametrize("name", ["out.jsonl", "people.csv"])
@pytest.mark.parametrize("texts", [(), ("raise",)])
def test_force_keeps_the_old_output_if_no_page_gives_a_record(workshop, name, texts):
    workshop.pages(*texts)
    Path(name).write_text("old")
    done = workshop.run("pages", "-o", name, "--force")
    assert (done.returncode, Path(name).read_text()) == (1, "old")
    assert f"{name}: left as it was" in done.stderr


@pytest.mark.parametrize("name", ["people.csv", "all.graphml"])
def test_an_output_is_locked_and_a_killed_run_leaves_nothing_under_its_name(workshop, name):
    workshop.pages("a", "wait gate")
    first = workshop.start("pages", "-o", name, "-j", "1", "--no-merge")
    workshop.waiting_worker("gate")
    second = workshop.run("pages", "-o", name)
    assert (second.returncode, second.stderr) == (2, f"extractor: {name}: another run is writing to it\n")
    first.kill()
    first.wait()
    assert not Path(name).exists()
    Path("gate").touch()
    assert workshop.run("pages", "-o", name).returncode == 0
    assert sorted(path.name for path in Path().glob(f"*{name}*")) == [name]


def test_an_interrupted_table_is_left_whole_beside_its_name(workshop):
    workshop.pages("Ada", "raise", "wait gate")
    run = workshop.start("pages", "-o", "people.csv", "-j", "1")
    workshop.until(Path("people.csv.errors.jsonl").exists)
    run.terminate()
    assert "the pages done so far are in people.csv.partial" in workshop.finish(run).stderr
    assert "Ada" in Path("people.csv.partial").read_text()
    assert not Path("people.csv").exists()


@pytest.mark.parametrize("name", ["tables/", "all.graphml"])
def test_a_full_disk_leaves_nothing(workshop, name):
    workshop.pages("a", "b")
    done = workshop.run("pages", "-o", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500,) * 2))
    assert (done.returncode, os.listdir()) == (1, ["pages"])  # noqa: PTH208
    assert "cannot write: File too large" in done.stderr


def test_earlier_outputs_are_passed_over_beside_pages(workshop):
    names = workshop.pages("a")
    for format, (_, (ending, *_)) in FORMATS.items():
        save(f"pages/old/{'people' if format in TABLE_FORMATS else 'out'}{ending}", "old")
    save("pages/old/tables/", "old")
    Path("pages/old/packed.gz").write_bytes(gzip.compress(Path("pages/old/out.jsonl").read_bytes()))
    done = workshop.run("pages")
    assert (done.returncode, workshop.ids(done.stdout)) == (0, names)
    assert "passed over the output of an earlier run: pages/old/" in done.stderr
    assert [profile.source.id for profile in extract_many("pages", jobs=1)] == names
    alone = workshop.run("pages/old")
    assert (alone.returncode, workshop.ids(alone.stdout)) == (0, ["old", "old#2", "old#3"])
    assert "not a page (a review page that an earlier run wrote)" in workshop.run("pages/old/out.html").stderr


def test_one_file_is_one_page_however_it_is_reached(workshop):
    [name] = workshop.pages("a")
    Path("pages/soft.txt").symlink_to("000.txt")
    Path("pages/hard.txt").hardlink_to(name)
    assert workshop.ids(workshop.run("pages", "pages/../pages/000.txt").stdout) == [name]


@pytest.mark.parametrize("arguments", [["pages"], ["pages", "--table", "people"], ["--schema"]])
def test_a_closed_standard_output_is_one_line(workshop, arguments):
    workshop.pages("a")
    done = workshop.run(*arguments, stdout=subprocess.DEVNULL, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (1, "extractor: standard output: cannot write: it is closed\n")


def test_closed_standard_streams_do_not_hinder_a_file(workshop):
    names = workshop.pages("print", "raise")
    workshop.run("pages", "-o", "out.jsonl", preexec_fn=lambda: os.closerange(0, 3))
    assert workshop.ids(Path("out.jsonl")) == names[:1]


def test_files_that_are_passed_on_show_no_folder_above_the_inputs(workshop):
    for name in ("hidden/pages/a/index.txt", "hidden/pages/b/index.txt"):
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text(name[-11] * 3)
    pages = workshop.folder / "hidden/pages"
    assert workshop.run(pages, "-o", "saved.jsonl").returncode == 0
    for source, shown in ((pages, "pages/a/index.txt"), ("saved.jsonl", "a/index.txt")):
        for more in (["--format", "html"], ["--format", "graphml"], ["--format", "html", "--no-merge"]):
            written = workshop.run(source, *more).stdout
            assert shown in written
            assert "hidden/" not in written
            assert workshop.folder.name not in written


def test_a_crawlers_line_with_a_schema_version_is_a_page(workshop):
    lines = [{"schema_version": 1, "source": source, "text": "Ada"} for source in ("web", {"id": "p1"})]
    Path("crawl.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert [profile.person.name for profile in extract_many("crawl.jsonl", jobs=1)] == ["Ada", "Ada"]


@pytest.mark.parametrize("name", ["saved.jsonl", "saved.json"])
def test_a_record_opens_though_it_is_larger_than_a_page_may_be(workshop, name):
    write_profiles(Profile(text="long " * 100_000), name, include_text=True)
    assert [len(profile.text) for profile in extract_many(name, jobs=1, max_bytes=1000)] == [500_000]


def test_a_library_call_does_not_feed_on_its_own_output(workshop):
    save("runs/a.jsonl", "a")
    write_profiles(islice(extract_many("runs"), 5), "runs/later/all.jsonl")
    assert workshop.ids(Path("runs/later/all.jsonl")) == ["a"]
